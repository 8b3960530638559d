// Where the supported versions of Clang differ, for the checks and their model.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_CLANGVERSION_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_CLANGVERSION_H

#include "clang/Basic/Version.h"

// ClangTidyModule.h has since taken over the registry.
#if CLANG_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace clang::embedded_align {

/// Whether `*(P + N)` inherits the alignment of P, as `P[N]` always has.
constexpr bool PointerSumKeepsAlignment = CLANG_VERSION_MAJOR >= 22;

} // namespace clang::embedded_align

#endif
