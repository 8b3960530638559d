// Registers the checks with clang-tidy.

#include "checks/registry/Module.h"
#include "checks/base/Session.h"
#include "checks/model/ClangVersion.h"
#include "checks/registry/Catalogue.h"

namespace clang::embedded_align {

void addChecks(tidy::ClangTidyCheckFactories &Factories, ProgramLink Program) {
  // The checks of one file share a session.
  auto Open = std::make_shared<Sessions>(std::move(Program));
  for (const CatalogueEntry &Entry : catalogue())
    Factories.registerCheckFactory(
        Entry.Finds.Name,
        [Open, &Entry](StringRef Name, tidy::ClangTidyContext *Context) {
          return Entry.Create(Name, Open->join(*Context));
        });
}

namespace {
class EmbeddedAlignModule : public tidy::ClangTidyModule {
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    addChecks(Factories, {nullptr, nullptr, /*ReadsStored=*/true});
  }
};
} // namespace

static const tidy::ClangTidyModuleRegistry::Add<EmbeddedAlignModule>
    Registration("embedded-align-module",
                 "Checks for alignment and access width in firmware.");

} // namespace clang::embedded_align
