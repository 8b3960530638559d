// Where the supported versions of Clang differ, for the checks and their model.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_CLANGVERSION_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_CLANGVERSION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/Version.h"

// ClangTidyModule.h has since taken over the registry.
#if CLANG_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace clang::embedded_align {

/// Whether `*(P + N)` inherits the alignment of P, as `P[N]` always has.
constexpr bool PointerSumKeepsAlignment = CLANG_VERSION_MAJOR >= 22;

/// Whether \p D is in a system header that the user does not want checked.
/// clang-tidy 22 never matches such code. Older ones do, and show its findings
/// if a note is in the user's file.
inline bool isUnwantedSystemCode(const Decl &D,
                                 const tidy::ClangTidyOptions &Options) {
  return CLANG_VERSION_MAJOR < 22 && !Options.SystemHeaders.value_or(false) &&
         D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

} // namespace clang::embedded_align

#endif
