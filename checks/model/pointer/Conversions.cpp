#include "checks/model/pointer/Conversions.h"
#include "checks/model/Types.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/pointer/Conventions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using llvm::Align;

namespace clang::embedded_align {

/// The cast that \p E is, if it leaves an address as it is.
static const CastExpr *asAddressCast(const Stmt *E) {
  const auto *Cast = dyn_cast_or_null<CastExpr>(E);
  return Cast && llvm::is_contained({CK_BitCast, CK_LValueBitCast, CK_NoOp,
                                     CK_IntegralToPointer,
                                     CK_PointerToIntegral},
                                    Cast->getCastKind())
             ? Cast
             : nullptr;
}

static Align promisedBy(const Expr &E, const ASTContext &Context) {
  QualType Type = objectType(E);
  return Type.isNull() ? Align(1) : alignmentOf(Type, Context);
}

/// What \p E converts, or null if it is no conversion.
static const Expr *operandOf(const Expr &E) {
  const Expr *Operand = nullptr;
  if (const auto *New = dyn_cast<CXXNewExpr>(&E)) {
    if (New->getOperatorNew() &&
        New->getOperatorNew()->isReservedGlobalPlacementOperator())
      Operand = New->getPlacementArg(0);
  } else if (asAddressCast(&E)) {
    Operand = &E;
  } else if (callsBitCast(E)) {
    return &E;
  } else if (const auto *Load = dyn_cast<CastExpr>(&E)) {
    // What went into a union or a `bit_cast` may have had any type.
    if (Load->getCastKind() == CK_LValueToRValueBitCast ||
        isUnionMember(*Load->getSubExpr()))
      return &E;
  }
  while (const CastExpr *Cast =
             Operand ? asAddressCast(Operand->IgnoreParens()) : nullptr)
    Operand = Cast->getSubExpr();
  return Operand ? Operand->IgnoreParens() : nullptr;
}

const Expr *convertedOperand(const Expr &E, const ASTContext &Context) {
  const Expr *Operand = operandOf(E);
  if (!Operand)
    return nullptr;
  Align Before = Operand == &E ? Align(1) : promisedBy(*Operand, Context);
  return promisedBy(E, Context) > Before ? Operand : nullptr;
}

/// `NULL` and peripheral macros are most of C's conversions, and need no flow.
static bool isAlignedConstant(const Expr &E, Align Required,
                              const ASTContext &Context) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E);
      Cast && Cast->getCastKind() == CK_NullToPointer)
    return true;
  Expr::EvalResult Folded;
  return E.getType()->isIntegerType() && E.isPRValue() &&
         E.EvaluateAsInt(Folded, Context) &&
         Folded.Val.getInt().countr_zero() >= Log2(Required);
}

bool Conversions::isInnerCast(const Conversion &C) {
  ASTContext &Context = M.context();
  for (const Stmt *S = C.At.E;;) {
    S = M.get<Code>().parentOf(*C.At.Owner, *S);
    const CastExpr *Outer = asAddressCast(S);
    if (!Outer && !isa_and_nonnull<ParenExpr>(S))
      return false;
    if (Outer && Outer->getCastKind() != CK_NoOp &&
        promisedBy(*Outer, Context) >= C.Asked.Required)
      return true;
  }
}

std::unique_ptr<Conversion> Conversions::examine(Site S) {
  ASTContext &Context = M.context();
  const Expr *Operand = convertedOperand(*S.E, Context);
  if (!Operand)
    return nullptr;
  Align Required = promisedBy(*S.E, Context);

  if (isAlignedConstant(*Operand, Required, Context))
    return nullptr;

  AddressSet Addresses = M.get<AddressAnalysis>().asPointer(S.at(Operand));
  auto IsSettled = [&](const Address &A) { return A.promised() >= Required; };
  Conversion C{
      S, Operand, {objectType(*S.E), Required, Required, /*IsWalked=*/true}};
  // The uses are followed only if the worst that they could be is a fault.
  if (all_of(Addresses, IsSettled) ||
      judge(Addresses, C.Asked, Context).empty() || isInnerCast(C))
    return nullptr;

  C.Used = M.get<PointerUses>().of(S, C.Asked.Type);
  C.Asked.Needed = std::min(Required, C.Used.Needed);
  C.Asked.IsWalked = C.Used.IsWalked;
  C.AlwaysFaults = areAllMisaligned(Addresses, Required);
  C.Faults = judge(Addresses, C.Asked, Context);
  llvm::erase_if(C.Faults, [&](const Misalignment &Fault) {
    Align Goal =
        std::min(C.Used.Trusted,
                 Fault.At.isMisaligned(Required) ? Required : C.Asked.Needed);
    return Fault.At.promised() >= Goal ||
           followsConvention(Fault, C, Addresses, M);
  });
  return C.Faults.empty() ? nullptr
                          : std::make_unique<Conversion>(std::move(C));
}

const Conversion *Conversions::faultAt(Site S) {
  auto [Found, IsNew] = Known.try_emplace({S.Owner, S.E});
  if (IsNew)
    Found->second = examine(S);
  return Found->second.get();
}

} // namespace clang::embedded_align
