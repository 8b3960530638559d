#include "checks/model/address/AddressAnalysis.h"
#include "clang/AST/ASTContext.h"
#include <deque>

namespace clang::embedded_align {

struct AddressAnalysis::Parts {
  ASTContext &Context;
  std::deque<Origin> Origins;
};

AddressAnalysis::AddressAnalysis(Model &M) : P(new Parts{M.context(), {}}) {}
AddressAnalysis::~AddressAnalysis() = default;

// Knows only what constant folding tells.
AddressSet AddressAnalysis::of(Site S) {
  Origin &From =
      P->Origins.emplace_back(Origin{Origin::Opaque, {}, S.E, {}, {}});
  Address Result{&From};
  Expr::EvalResult Folded;
  if ((S.E->isGLValue() ? S.E->EvaluateAsLValue(Folded, P->Context)
                        : S.E->EvaluateAsRValue(Folded, P->Context)) &&
      Folded.Val.isLValue()) {
    Result.Offset = Folded.Val.getLValueOffset().getQuantity();
    Result.WasVolatile = S.E->getType().isVolatileQualified();
    Result.Bits = llvm::KnownBits::makeConstant(llvm::APInt(64, Result.Offset));
    From.Is = Origin::Constant;
    if (APValue::LValueBase Base = Folded.Val.getLValueBase()) {
      From.Is = Origin::Object;
      From.Decl = Base.dyn_cast<const ValueDecl *>();
      if (From.Decl)
        From.Alignment = P->Context.getDeclAlign(From.Decl).getAsAlign();
      Result.Bits = Result.Bits.trunc(Log2(From.Alignment)).anyext(64);
    }
  }
  return {Result};
}

} // namespace clang::embedded_align
