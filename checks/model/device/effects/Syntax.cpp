#include "checks/model/device/effects/Syntax.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

std::optional<uint64_t> constantBits(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Folded;
  if (E.isValueDependent() || !E.EvaluateAsInt(Folded, Context))
    return std::nullopt;
  return Folded.Val.getInt().extOrTrunc(64).getZExtValue();
}

static llvm::FoldingSetNodeID profileOf(const Expr &E,
                                        const ASTContext &Context) {
  llvm::FoldingSetNodeID ID;
  E.IgnoreParenCasts()->Profile(ID, Context, /*Canonical=*/true);
  return ID;
}

bool areWrittenAlike(const Expr &A, const Expr &B, const ASTContext &Context) {
  return profileOf(A, Context) == profileOf(B, Context);
}

} // namespace clang::embedded_align
