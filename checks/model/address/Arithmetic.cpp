#include "checks/model/address/Arithmetic.h"

using llvm::APInt;
using llvm::KnownBits;

namespace clang::embedded_align {

static KnownBits knownBits(uint64_t Zero, uint64_t One) {
  KnownBits Bits(64);
  Bits.Zero = Zero;
  Bits.One = One;
  return Bits;
}

// Every operation ends here, and KnownBits' own trunc and sext are not inline.
KnownBits fitBits(const KnownBits &Bits, Shape Result) {
  uint64_t Zero = Bits.Zero.getZExtValue(), One = Bits.One.getZExtValue();
  if (Result.IsSigned)
    return knownBits(llvm::SignExtend64(Zero, Result.Width),
                     llvm::SignExtend64(One, Result.Width));
  uint64_t Kept = llvm::maxUIntN(Result.Width);
  return knownBits(Zero | ~Kept, One & Kept);
}

static KnownBits truthBits(std::optional<bool> Truth) {
  return knownBits(~uint64_t(Truth != false), Truth == true);
}

static KnownBits truthOf(const KnownBits &Bits) {
  return truthBits(KnownBits::ne(Bits, KnownBits::makeConstant(APInt(64, 0))));
}

/// \p Op is `<` or `>=`.
static KnownBits compare(BinaryOperatorKind Op, const KnownBits &L,
                         const KnownBits &R, bool IsSigned) {
  std::optional<bool> Less =
      IsSigned ? KnownBits::slt(L, R) : KnownBits::ult(L, R);
  return truthBits(Less && Op == BO_GE ? !*Less : Less);
}

static KnownBits divide(const KnownBits &L, const KnownBits &R, bool IsSigned) {
  if (L.isConstant() && R.isConstant())
    return KnownBits::makeConstant(IsSigned ? L.One.sdiv(R.One)
                                            : L.One.udiv(R.One));
  if (R.isConstant() && R.One.isPowerOf2() && (!IsSigned || L.isNonNegative()))
    return KnownBits::lshr(
        L, KnownBits::makeConstant(APInt(64, R.One.logBase2())));
  return IsSigned ? KnownBits::sdiv(L, R) : KnownBits::udiv(L, R);
}

static KnownBits remainder(const KnownBits &L, const KnownBits &R,
                           bool IsSigned) {
  if (L.isConstant() && R.isConstant())
    return KnownBits::makeConstant(IsSigned ? L.One.srem(R.One)
                                            : L.One.urem(R.One));
  return IsSigned ? KnownBits::srem(L, R) : KnownBits::urem(L, R);
}

static KnownBits shift(BinaryOperatorKind Op, const KnownBits &L,
                       const KnownBits &R, Shape Result) {
  if (R.getMinValue().uge(Result.Width))
    return {64};
  if (Op == BO_Shl)
    return KnownBits::shl(L, R);
  return Result.IsSigned ? KnownBits::ashr(L, R) : KnownBits::lshr(L, R);
}

/// The result before it is cut to the width of \p Result.
static KnownBits applyWide(BinaryOperatorKind Op, const KnownBits &L,
                           const KnownBits &R, Shape Result) {
  switch (Op) {
  case BO_Add:
  case BO_Sub:
    return KnownBits::computeForAddSub(Op == BO_Add, false, false, L, R);
  case BO_Mul:
    return KnownBits::mul(L, R);
  case BO_Div:
    return R.isZero() ? KnownBits(64) : divide(L, R, Result.IsSigned);
  case BO_Rem:
    return R.isZero() ? KnownBits(64) : remainder(L, R, Result.IsSigned);
  case BO_Shl:
  case BO_Shr:
    return shift(Op, L, R, Result);
  case BO_And:
    return L & R;
  case BO_Or:
    return L | R;
  case BO_Xor:
    return L ^ R;
  case BO_LAnd:
    return truthOf(L) & truthOf(R);
  case BO_LOr:
    return truthOf(L) | truthOf(R);
  case BO_EQ:
    return truthBits(KnownBits::eq(L, R));
  case BO_NE:
    return truthBits(KnownBits::ne(L, R));
  case BO_LT:
  case BO_GE:
    return compare(Op, L, R, Result.IsSigned);
  case BO_GT:
  case BO_LE:
    return compare(Op == BO_GT ? BO_LT : BO_GE, R, L, Result.IsSigned);
  default:
    return {64};
  }
}

KnownBits applyOperator(BinaryOperatorKind Op, const KnownBits &L,
                        const KnownBits &R, Shape Result) {
  return fitBits(applyWide(Op, L, R, Result), Result);
}

} // namespace clang::embedded_align
