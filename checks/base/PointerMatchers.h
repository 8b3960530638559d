// Matchers that more than one pointer check selects with.

#ifndef EMBEDDED_ALIGN_CHECKS_BASE_POINTERMATCHERS_H
#define EMBEDDED_ALIGN_CHECKS_BASE_POINTERMATCHERS_H

#include "checks/model/pointer/Conversions.h"
#include "clang/ASTMatchers/ASTMatchers.h"

namespace clang::embedded_align {

/// An expression that gives an address a type with an alignment: a cast to a
/// pointer or a reference, a placement new, or a read of a union's member.
AST_MATCHER(Stmt, convertsPointer) {
  const auto *E = dyn_cast<Expr>(&Node);
  return E && convertedOperand(*E, Finder->getASTContext());
}

} // namespace clang::embedded_align

#endif
