// Matchers that more than one pointer check selects with.

#ifndef EMBEDDED_ALIGN_CHECKS_POINTERMATCHERS_H
#define EMBEDDED_ALIGN_CHECKS_POINTERMATCHERS_H

#include "clang/ASTMatchers/ASTMatchers.h"

namespace clang::embedded_align {

/// An expression that can give an address a new type: a cast to a pointer or a
/// reference, the read of a pointer, which may be from a union, or a placement
/// new.
inline ast_matchers::StatementMatcher convertsPointer() {
  using namespace ast_matchers;
  return expr(anyOf(castExpr(anyOf(hasType(hasCanonicalType(pointerType())),
                                   hasCastKind(CK_LValueBitCast))),
                    cxxNewExpr(hasAnyPlacementArg(expr()))));
}

} // namespace clang::embedded_align

#endif
