// The list of checks, for hosts that run no others.

#ifndef EMBEDDED_ALIGN_CHECKS_REGISTRY_MODULE_H
#define EMBEDDED_ALIGN_CHECKS_REGISTRY_MODULE_H

#include "checks/program/ProgramLink.h"
#include "clang-tidy/ClangTidyModule.h"

namespace clang::embedded_align {

/// Adds every `embedded-align-*` check to \p Factories.
void addChecks(tidy::ClangTidyCheckFactories &Factories, ProgramLink Program);

} // namespace clang::embedded_align

#endif
