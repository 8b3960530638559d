// Adds checks to a host so that those of one file share a session.

#ifndef EMBEDDED_ALIGN_CHECKS_REGISTRY_REGISTRY_H
#define EMBEDDED_ALIGN_CHECKS_REGISTRY_REGISTRY_H

#include "checks/base/Session.h"
#include "clang-tidy/ClangTidyModule.h"

namespace clang::embedded_align {

class Registry {
public:
  Registry(tidy::ClangTidyCheckFactories &Factories, ProgramLink Program)
      : Factories(Factories),
        Open(std::make_shared<Sessions>(std::move(Program))) {}

  template <typename Check> void add(StringRef Name) {
    Factories.registerCheckFactory(
        Name, [Open = Open](StringRef Name, tidy::ClangTidyContext *Context) {
          return std::make_unique<Check>(Name, Open->join(*Context));
        });
  }

private:
  tidy::ClangTidyCheckFactories &Factories;
  std::shared_ptr<Sessions> Open;
};

/// The checks on how a register is accessed.
void addDeviceChecks(Registry &Checks);

/// The checks on where a pointer points.
void addPointerChecks(Registry &Checks);

} // namespace clang::embedded_align

#endif
