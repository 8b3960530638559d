#include "checks/model/address/Provenance.h"
#include "checks/model/outside/Facts.h"
#include "clang/AST/ASTContext.h"

using llvm::Align;

namespace clang::embedded_align {

/// Whether \p Value is too large for an offset or a mask of low bits, and so
/// is the base of an address.
static bool isLarge(int64_t Value, Shape Type) {
  constexpr int64_t Limit = 0x10000;
  int64_t Signed = llvm::SignExtend64(Value, Type.Width);
  return Signed >= Limit || Signed <= -Limit;
}

static bool isNumeric(const Address &A) {
  return A.From->Is == Origin::Number || A.From->Is == Origin::Constant;
}

const Origin *Provenance::originAt(const Node &N, const Origin &Prototype) {
  const Origin *&Known = Origins[{&N, Prototype.Is}];
  return Known ? Known : Known = Store.keep(Prototype);
}

void Provenance::extend(Address &A, Step Next) {
  // A long trail keeps its start and its end, which is all that notes show.
  constexpr unsigned MaxDepth = 32;
  if (A.Trail && A.Trail->Depth == MaxDepth)
    Next.Previous = A.Trail->Previous;
  Next.Depth = Next.Previous ? Next.Previous->Depth + 1 : 0;
  A.Trail = new (Temporary) Step(Next);
}

const Step *Provenance::keep(const Step *Last) {
  if (!Last || !Temporary.identifyObject(Last))
    return Last;
  Step Copy = *Last;
  Copy.Previous = keep(Last->Previous);
  return Store.keep(Copy);
}

Address Provenance::asNumber(ArrayRef<Address> Set) const {
  Address All(&Store.PlainNumber);
  All.IsExact = false;
  All.Bits = Set.front().Bits;
  for (const Address &A : Set) {
    All.Bits = All.Bits.intersectWith(A.Bits);
    All.HasKeptSize |= A.HasKeptSize;
  }
  return All;
}

Address Provenance::start(const Node &N) {
  bool IsAddress = N.Is == Node::Source && N.From->Is != Origin::Number;
  Address A(IsAddress ? N.From : &Store.PlainNumber);
  A.IsExact = IsAddress || N.Is == Node::Constant;
  A.NeedsUnseenWrite = N.Is == Node::Source && N.From->NeedsUnseenWrite;
  A.WasVolatile = IsAddress && N.From->Foreign && N.From->Foreign->WasVolatile;
  A.HasKeptSize = N.From == &Store.KeptSize;
  if (N.Is == Node::Constant && isLarge(N.Value, N.Type))
    A.From = originAt(N, {Origin::Constant, nullptr, N.E});
  return A;
}

Address Provenance::add(const Node &N, Address Base, const Address &Addend) {
  uint64_t Bytes =
      isNumeric(Addend) ? llvm::SignExtend64(Addend.Offset, N.Type.Width) : 0;
  if (N.Op == BO_Sub)
    Bytes = -Bytes;
  bool IsExact = isNumeric(Addend) && Addend.IsExact;
  for (Displacement *Moved :
       {static_cast<Displacement *>(&Base), &Base.Recent}) {
    Moved->Offset += Bytes;
    if (!IsExact)
      Moved->Stride = std::min(Moved->Stride, Addend.alignment());
  }
  Base.IsExact &= IsExact;
  Base.IsTagged |= N.Op == BO_Or && !isNumeric(Base);
  Base.NeedsUnseenWrite |= Addend.NeedsUnseenWrite;
  Base.WasRounded |= Addend.WasRounded && !IsExact;
  Base.HasKeptSize |= Addend.HasKeptSize && !IsExact &&
                      Addend.alignment() <= Base.Recent.Stride;

  const auto *Field = dyn_cast_or_null<FieldDecl>(N.Decl);
  // A member is laid out in its struct, wherever that came from.
  if (Field && Base.From->Is == Origin::Opaque) {
    QualType Record = cast<MemberExpr>(N.E)->getBase()->getType();
    if (cast<MemberExpr>(N.E)->isArrow())
      Record = Record->getPointeeType();
    Align Alignment = alignmentOf(Record, Context);
    Base.From =
        originAt(N, {Origin::Pointer, nullptr, cast<MemberExpr>(N.E)->getBase(),
                     Record, Alignment});
    static_cast<Displacement &>(Base) = Base.Recent = {int64_t(Bytes)};
    Base.IsExact = true;
  }
  if (Field)
    Base.Member = Field;
  Base.Claimed = std::min(Base.Claimed, Addend.alignment());
  if (N.E && Base.From->Is != Origin::Number && (Field || Bytes || !IsExact))
    extend(Base, {Field ? Step::Member : Step::Offset, N.E, Field,
                  IsExact ? std::optional<int64_t>(Bytes) : std::nullopt,
                  Base.Trail, Align(1), Addend.alignment()});
  return Base;
}

Address Provenance::mask(const Node &N, Address Base, uint64_t Mask) {
  Align RoundsTo(uint64_t(1) << std::min(llvm::countr_zero(Mask), 32));
  Base.IsTagged = false;
  if (Base.From->Is == Origin::Constant) {
    Base.Offset &= Mask;
  } else if (Base.alignment() < RoundsTo) {
    Base.IsExact = false;
    Base.Stride = Base.Recent.Stride = Align(1);
  }
  if (RoundsTo > 1 && N.E)
    extend(Base, {Step::Mask, N.E, nullptr, Base.remainder(RoundsTo),
                  Base.Trail, RoundsTo, Base.alignment()});
  return Base;
}

/// Whether \p N is `~x` or `-x`.
static bool isComplement(const Node *N) {
  while (N->Is == Node::Convert)
    N = N->Left;
  return (N->is(BO_Xor) && N->Right->Is == Node::Constant) ||
         (N->is(BO_Sub) && N->Left->Is == Node::Constant && !N->Left->Value);
}

Address Provenance::number(const Node &N, const Address &Left,
                           const Address &Right) {
  Address A(&Store.PlainNumber);
  A.IsExact = false;
  A.NeedsUnseenWrite = Left.NeedsUnseenWrite || Right.NeedsUnseenWrite;
  if (isNumeric(Left) && isNumeric(Right) && Right.IsExact) {
    if (N.Op == BO_Mul)
      A.Offset = uint64_t(Left.Offset) * Right.Offset;
    else if (N.Op == BO_Shl && uint64_t(Right.Offset) < N.Type.Width)
      A.Offset = uint64_t(Left.Offset) << Right.Offset;
  }
  bool IsVariable = !Left.Bits.isConstant() && !Right.Bits.isConstant();
  bool TakesAddress = !isNumeric(Left) || !isNumeric(Right);
  bool Rounds = (N.Op == BO_And && (TakesAddress || isComplement(N.Left) ||
                                    isComplement(N.Right))) ||
                (N.Op == BO_Rem && TakesAddress) ||
                (N.Op == BO_Mul && (N.Left->is(BO_Div) || N.Right->is(BO_Div)));
  A.WasRounded = (IsVariable && Rounds) || Left.WasRounded || Right.WasRounded;
  A.HasKeptSize =
      Left.HasKeptSize || Right.HasKeptSize || (IsVariable && N.Op == BO_Mul);
  return A;
}

Address Provenance::combine(const Node &N, const Address &Left,
                            const Address &Right) {
  auto Rank = [](const Address &A) {
    return A.From->Is == Origin::Number ? 0 : isNumeric(A) ? 1 : 2;
  };
  bool LeftLeads = N.Type.isPointer() || Rank(Left) >= Rank(Right);
  const Address &Base = LeftLeads ? Left : Right,
                &Other = LeftLeads ? Right : Left;
  if (N.Op == BO_Add || N.Op == BO_Or)
    return add(N, Base, Other);
  // The difference of two addresses is a number.
  if (N.Op == BO_Sub &&
      (N.Type.isPointer() || Rank(Right) == 0 || Rank(Left) > Rank(Right)))
    return add(N, Left, Right);
  if (N.Op == BO_And && Rank(Base) > 0 && Other.Bits.isConstant()) {
    // A mask keeps an address if it keeps the high bits, and the value is not
    // itself the mask.
    uint64_t Mask = Other.Bits.One.getZExtValue();
    if (Mask >> std::min(N.Type.Width - 1, 16))
      return mask(N, Base, Mask);
  }
  // A register that counts in words or blocks. A shift by whole bytes only
  // picks one part of an address that is written in several.
  if (N.Op == BO_Shr && Rank(Left) == 2 && Right.IsExact &&
      Right.Offset % 8 > 0 && Right.Offset < N.Type.Width)
    return mask(N, Left, ~uint64_t(0) << Right.Offset);
  return number(N, Left, Right);
}

void Provenance::makePointer(const Node &N, Address &A) {
  if (A.IsExact && A.Offset == 0)
    A.From = &Null;
  else
    A.From =
        originAt(N, {A.IsExact || isLarge(A.Offset, N.Type) ? Origin::Constant
                                                            : Origin::Opaque,
                     nullptr, N.E});
}

/// Adds the step of a Pass or a Call to \p A.
void Provenance::handOn(const Node &N, Address &A) {
  Step::Kind Via = N.Is == Node::Call ? Step::Result : N.Via;
  extend(A, {Via, N.E, N.Decl, std::nullopt, A.Trail});
  if (const auto *Field = dyn_cast<FieldDecl>(N.Decl)) {
    A.WasSteppedByOne |= (A.KeptIn == Field || A.From->Decl == Field) &&
                         (A.Recent.Offset == 1 || A.Recent.Offset == -1);
    A.KeptIn = Field;
    A.Recent = {};
    A.HasKeptSize = false;
  }
}

Address Provenance::follow(const Node &N, const llvm::KnownBits &Bits,
                           const Address *Left, const Address *Right,
                           bool IsLeaf) {
  Address A = !Left ? start(N) : Right ? combine(N, *Left, *Right) : *Left;
  A.Bits = Bits;
  if (!N.Type.isPointer() && (isNull(A) || N.Type.Width < 16))
    A.From = &Store.PlainNumber;
  if (isNumeric(A) && Bits.isConstant()) {
    A.Offset = Bits.One.getSExtValue();
    A.IsExact = true;
  } else if (A.From->Is == Origin::Number) {
    A.IsExact = false;
  }
  if (N.Type.isPointer() && A.From->Is == Origin::Number && !isNull(A))
    makePointer(N, A);
  if (A.From->Is == Origin::Number) {
    // A number has no history that matters, and that keeps its sets small.
    Address Plain(A.From);
    Plain.Bits = A.Bits;
    Plain.Offset = A.Offset;
    Plain.IsExact = A.IsExact;
    Plain.NeedsUnseenWrite = A.NeedsUnseenWrite && !isNull(A);
    Plain.WasRounded = A.WasRounded && !A.IsExact;
    // A count that `++` moves is known to take every value.
    bool IsKept = N.Is == Node::Pass && isa<FieldDecl>(N.Decl) &&
                  keepsSize(N.Decl) && !isa<UnaryOperator>(N.E);
    Plain.HasKeptSize = (A.HasKeptSize || IsKept) && !A.IsExact;
    return Plain;
  }
  if (!IsLeaf && (N.Is == Node::Pass || N.Is == Node::Call) &&
      !(Left->From->E == N.E && Left->From->Decl == N.Decl))
    handOn(N, A);
  if (N.Is == Node::Assume && N.Decl)
    A.Claimed = std::max(A.Claimed, N.Promised);
  if (!N.Type.isPointer())
    return A;

  if (A.From->Is == Origin::Constant)
    A.Offset &= llvm::maxUIntN(N.Type.Width);
  A.WasVolatile |= N.Type.Pointee.getCanonicalType().isVolatileQualified();
  if (N.Is == Node::Convert && N.E)
    A.Claimed = std::max(A.Claimed, alignmentOf(N.Type.Pointee, Context));
  return A;
}

} // namespace clang::embedded_align
