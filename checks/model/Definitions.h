// Finds the functions and global variables that the checks match, without the
// cost of visiting every statement and type as a MatchFinder does.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEFINITIONS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEFINITIONS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace clang {
class ASTContext;
class Decl;
class VarDecl;
} // namespace clang

namespace clang::embedded_align {

/// The functions with a body and the globals with an initialiser in and under
/// \p Roots, each once. They include lambdas, members of local classes and
/// instantiations, but nothing under a declaration that \p Skip accepts.
std::vector<const Decl *>
findDefinitions(ArrayRef<const Decl *> Roots,
                llvm::function_ref<bool(const Decl &)> Skip);

/// The declarations of the traversal scope. Those of a precompiled header are
/// left out, as they were checked when it was made.
std::vector<const Decl *> scopeOf(const ASTContext &Context);

/// The variables that the traversal scope declares outside functions and
/// classes, whether or not they have an initialiser.
std::vector<const VarDecl *> findGlobals(const ASTContext &Context);

} // namespace clang::embedded_align

#endif
