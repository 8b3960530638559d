#include "checks/model/address/AddressSet.h"

namespace clang::embedded_align {

/// Up to the first size a set keeps every offset, and up to the second every
/// origin.
constexpr size_t MaxWithOffsets = 4, MaxWithOrigins = 16;

/// The number of low bits by which addresses are kept apart.
constexpr unsigned RemainderBits = 3;

/// Which of the low bits of \p A are known, and their values.
static std::pair<uint64_t, uint64_t> lowBits(const Address &A) {
  constexpr uint64_t Mask = (1U << RemainderBits) - 1;
  return {A.Bits.Zero.getZExtValue() & Mask, A.Bits.One.getZExtValue() & Mask};
}

static bool haveLikeRemainders(const Address &A, const Address &B) {
  return lowBits(A) == lowBits(B) && A.IsDoubtful == B.IsDoubtful &&
         A.Claimed == B.Claimed && A.From->Is == B.From->Is;
}

bool hasWidened(const Address &Was, const Address &Now) {
  return Now.Bits != Was.Bits || Now.IsExact != Was.IsExact ||
         Now.Stride != Was.Stride || Now.WasVolatile != Was.WasVolatile ||
         Now.WasTested != Was.WasTested || Now.IsDoubtful != Was.IsDoubtful ||
         Now.Claimed != Was.Claimed;
}

/// Makes \p Old cover \p New too, and returns whether that changed it.
static bool widen(Address &Old, const Address &New) {
  Address Was = Old;
  if (Old.Bits.intersectWith(New.Bits) != Old.Bits) {
    // Only the low bits are kept, or a counter would lose one bit at a time.
    // The remainder's always are: if Old ceased to be like New, New would be
    // added again and again.
    llvm::KnownBits Both = Old.Bits.intersectWith(New.Bits);
    unsigned Kept =
        std::max((Both.Zero | Both.One).countr_one(), RemainderBits);
    Old.Bits = Both.trunc(Kept).anyext(64);
  }
  Old.IsExact &= New.IsExact && Old.Offset == New.Offset;
  // The step that makes it vary is the one to show.
  if (Was.IsExact && !Old.IsExact && New.Trail && New.From == Old.From)
    Old.Trail = New.Trail;
  Old.Stride = commonAlignment(std::min(Old.Stride, New.Stride),
                               Old.Offset - New.Offset);
  Old.IsDoubtful |= New.IsDoubtful;
  Old.WasVolatile |= New.WasVolatile;
  Old.WasTested |= New.WasTested;
  Old.Claimed = std::min(Old.Claimed, New.Claimed);
  return hasWidened(Was, Old);
}

bool include(AddressSet &Set, const Address &New) {
  Address *SameOrigin = nullptr, *SameKind = nullptr;
  for (Address &Old : Set) {
    // Doubtful numbers add nothing to one that is known to be anything.
    if (New.From == Old.From && New.From->Is == Origin::Number &&
        New.IsDoubtful && lowBits(Old) == lowBits(Address{}))
      return false;
    if (!haveLikeRemainders(Old, New))
      continue;
    bool IsSameOffset = Old.IsExact == New.IsExact && Old.Offset == New.Offset;
    bool IsSameConstant = IsSameOffset && New.From->Is == Origin::Constant;
    if (IsSameConstant ||
        (Old.From == New.From && (IsSameOffset || !Old.IsExact)))
      return widen(Old, New);
    SameKind = &Old;
    if (Old.From == New.From)
      SameOrigin = &Old;
  }
  if (SameOrigin && Set.size() >= MaxWithOffsets)
    return widen(*SameOrigin, New);
  if (SameKind && Set.size() >= MaxWithOrigins)
    return widen(*SameKind, New);
  Set.push_back(New);
  return true;
}

AddressSet collapse(const AddressSet &Set, bool KeepOrigins) {
  AddressSet Collapsed;
  for (const Address &New : Set) {
    auto *Same = find_if(Collapsed, [&](const Address &Old) {
      return !KeepOrigins || Old.From == New.From;
    });
    if (Same == Collapsed.end()) {
      Collapsed.push_back(New);
      continue;
    }
    // An aligned address needs no claim, and must not cost another its own.
    llvm::Align Claimed = std::min(Same->promised(), New.promised());
    widen(*Same, New);
    if (Claimed > Same->promised())
      Same->Claimed = Claimed;
  }
  return Collapsed;
}

} // namespace clang::embedded_align
