// Registers the checks with clang-tidy.

#include "checks/registry/Module.h"
#include "checks/model/ClangVersion.h"
#include "checks/registry/Registry.h"

namespace clang::embedded_align {

void addChecks(tidy::ClangTidyCheckFactories &Factories, ProgramLink Program) {
  Registry Checks(Factories, std::move(Program));
  addDeviceChecks(Checks);
  addPointerChecks(Checks);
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
