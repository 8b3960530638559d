// Evaluates a formula, for each remainder of its unknowns where that helps.

#include "checks/model/address/Formula.h"

using llvm::KnownBits;

namespace clang::embedded_align {

/// The bits of a value that does not occur. They are the identity of
/// KnownBits::intersectWith.
static KnownBits impossible() {
  KnownBits Bits(64);
  Bits.Zero.setAllBits();
  Bits.One.setAllBits();
  return Bits;
}

static bool contradicts(const KnownBits &Condition, bool Holds) {
  return Condition.hasConflict() ||
         (Holds ? Condition.isZero() : Condition.isNonZero());
}

KnownBits Formula::compute(const Term &T, ArrayRef<KnownBits> Known) const {
  if (T.Is == Term::Either)
    return Known[T.A].intersectWith(Known[T.B]);
  if (T.A < 0)
    return T.Leaf < 0 ? ownBits(*T.N) : fitBits(Given[T.Leaf], T.N->Type);
  const KnownBits &A = Known[T.A];
  if (A.hasConflict() || (T.B >= 0 && Known[T.B].hasConflict()))
    return impossible();
  switch (T.Is) {
  case Term::Binary:
    return applyOperator(T.N->Op, A, Known[T.B], T.N->Type);
  case Term::When:
    return contradicts(A, T.Value) ? impossible() : Known[T.B];
  case Term::Assume: {
    // A promise does not outweigh what is known.
    KnownBits Promised = A;
    Promised.Zero.setLowBits(llvm::Log2_64(T.Value));
    return Promised.hasConflict() ? A : Promised;
  }
  default:
    return fitBits(A, T.N->Type);
  }
}

static unsigned knownLowBits(const KnownBits &Bits) {
  return (Bits.Zero | Bits.One).countr_one();
}

bool Formula::enumerate(unsigned From, unsigned Bits, unsigned BitsLeft) {
  for (unsigned I = From; I < Terms.size(); ++I) {
    const Term &T = Terms[I];
    if (!T.Uses)
      continue;
    auto IsSplit = [&](int Operand) {
      return Operand >= 0 && Split[Operand] != Plain[Operand];
    };
    Split[I] = IsSplit(T.A) || IsSplit(T.B) ? compute(T, Split) : Plain[I];
    unsigned Bit = knownLowBits(Split[I]);
    if (T.Uses < 2 || Bit >= Bits || !BitsLeft)
      continue;
    const KnownBits Before = Split[I];
    unsigned Count = std::min(Bits - Bit, BitsLeft);
    for (uint64_t Low = 0; Low >> Count == 0; ++Low) {
      KnownBits Chosen(64);
      Chosen.insertBits(KnownBits::makeConstant(llvm::APInt(Count, Low)), Bit);
      Split[I] = Before.unionWith(Chosen);
      if (!Split[I].hasConflict() && !enumerate(I + 1, Bits, BitsLeft - Count))
        return false;
    }
    return true;
  }
  bool IsHoped = true;
  for (const Test &T : Tests) {
    if (!contradicts(Split[T.Term], T.Holds))
      continue;
    if (!T.IsDoubtful)
      return true;
    IsHoped = false;
  }
  const KnownBits &Value = Split[Parts.back().Term];
  Sure = Sure.intersectWith(Value);
  if (IsHoped)
    Hoped = Hoped.intersectWith(Value);
  unsigned Before = knownLowBits(Plain[Parts.back().Term]);
  return Hoped.hasConflict() ||
         (Before < MaxSplitBits && knownLowBits(Hoped) > Before);
}

void Formula::tryModulus(unsigned Bits) {
  std::pair Before(Sure, Hoped);
  Split = Plain;
  Sure = Hoped = impossible();
  if (!enumerate(0, Bits, HasMask ? MaxSplitBits : 2 * Bits))
    std::tie(Sure, Hoped) = Before;
}

void Formula::tryRemainders() {
  // Many addresses of a leaf have the same bits, and a cycle asks again.
  constexpr size_t MaxRemembered = 64;
  for (const Outcome &Old : Outcomes)
    if (ArrayRef(Old.Given) == Given) {
      Sure = Old.Sure;
      Hoped = Old.Hoped;
      return;
    }
  // A wide mask has many remainders. Its high bits can tell more only if the
  // low ones have all come out known.
  constexpr unsigned FirstBits = 4;
  tryModulus(std::min(SplitBits, FirstBits));
  if (SplitBits > FirstBits && knownLowBits(Hoped) >= FirstBits)
    tryModulus(SplitBits);
  if (SplitBits && Outcomes.size() < MaxRemembered)
    Outcomes.push_back({llvm::to_vector<2>(Given), Sure, Hoped});
}

std::optional<Formula::Result> Formula::evaluate(ArrayRef<KnownBits> LeafBits,
                                                 bool AreDoubtful) {
  Given = LeafBits;
  Plain.clear();
  for (const Term &T : Terms)
    Plain.push_back(T.Uses ? compute(T, Plain) : KnownBits(64));
  Sure = Hoped = Plain[Parts.back().Term];
  if (hasGuards() || (SplitBits && !Sure.isConstant()))
    tryRemainders();
  if (Sure.hasConflict() && AreDoubtful)
    Sure = Plain[Parts.back().Term];
  if (Sure.hasConflict())
    return std::nullopt;
  // A doubtful guard can quiet a value, but it cannot accuse one, nor prove
  // that it never occurs.
  if (Hoped.hasConflict()) {
    Hoped = KnownBits(64);
    Hoped.Zero.setLowBits(MaxSplitBits);
  }
  if (Hoped.countMinTrailingZeros() > Sure.countMinTrailingZeros())
    return Result{Hoped, true};
  return Result{Sure, false};
}

} // namespace clang::embedded_align
