// A value and its guards as one expression over a few unknowns.
//
// Guards and rounding have too many spellings to match. So where an unknown
// occurs twice, as in `p + (-p & 3)` or in `p` under `p % 4 == 0`, the formula
// is evaluated once for each remainder of that unknown, and the remainders that
// a guard rules out are dropped.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_FORMULA_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_FORMULA_H

#include "checks/model/address/Linker.h"

namespace clang::embedded_align {

class Formula {
public:
  Formula(Guarded Value, Linker &Links);

  /// A node that the value is computed through. Operands come first, and the
  /// value itself last.
  struct Part {
    const Node *N;
    /// Positions in parts(); -1 for none.
    int Left = -1, Right = -1;
    /// The position in leaves(), if the part is one.
    int Leaf = -1;
    unsigned Term = 0;
  };
  ArrayRef<Part> parts() const { return Parts; }

  /// The nodes whose values evaluate() must be given.
  ArrayRef<const Node *> leaves() const { return Leaves; }

  struct Result {
    llvm::KnownBits Bits;
    /// Some of the alignment rests on a guard that need not hold.
    bool IsDoubtful;
  };
  /// Nothing if the guards rule these leaves out, which they cannot do to
  /// leaves that are themselves doubtful.
  std::optional<Result> evaluate(ArrayRef<llvm::KnownBits> LeafBits,
                                 bool AreDoubtful);

  /// What the last evaluate() knew of \p P without guards and remainders.
  const llvm::KnownBits &plainBits(const Part &P) const {
    return Plain[P.Term];
  }

  bool hasGuards() const { return !Tests.empty(); }

private:
  /// A formula is evaluated at most 2 to this power times.
  static constexpr unsigned MaxSplitBits = 10;

  struct Term {
    enum Kind : uint8_t {
      Constant,
      Unknown,
      Binary,
      Fit,
      Assume,
      /// B, on the condition that A is true if Value is, and false otherwise.
      When,
      Either,
    };
    Kind Is;
    const Node *N = nullptr;
    int A = -1, B = -1;
    int64_t Value = 0;
    int Leaf = -1;
    /// It is, or is made from, a part of the value.
    bool TouchesValue = false;
    unsigned Uses = 0;
  };

  struct Test {
    unsigned Term;
    bool Holds;
    bool IsDoubtful;
  };

  int addPart(const Node *N);
  int addLeaf(const Node *N);
  int termOf(const Node *N);
  int expand(const Node &N);
  int expandMerge(const Node &Merge);
  int add(Term T);
  void addGuards(const Guard *When, uint64_t Unknowns);
  void countUses();

  // In FormulaEvaluation.cpp.
  llvm::KnownBits compute(const Term &T, ArrayRef<llvm::KnownBits> Known) const;
  /// These improve on Sure and Hoped, if they can.
  void tryRemainders();
  void tryModulus(unsigned Bits);
  /// Returns false once more remainders cannot tell more than Plain does.
  bool enumerate(unsigned From, unsigned Bits, unsigned BitsLeft);

  Linker &Links;
  SmallVector<Part, 8> Parts;
  SmallVector<const Node *, 2> Leaves;
  SmallVector<Term, 8> Terms;
  /// The guards that bear on the value.
  SmallVector<Test, 2> Tests;
  llvm::SmallDenseMap<const Node *, int, 16> PartOf, TermOf;
  /// How many more nodes may be expanded.
  unsigned Fuel;
  /// How many low bits of a repeated unknown matter.
  unsigned SplitBits = 0;
  bool HasMask = false, SawDoubt = false;

  ArrayRef<llvm::KnownBits> Given;
  SmallVector<llvm::KnownBits, 0> Plain, Split;
  /// What the remainders that pass the sure tests, and all tests, have in
  /// common.
  llvm::KnownBits Sure, Hoped;

  struct Outcome {
    SmallVector<llvm::KnownBits, 2> Given;
    llvm::KnownBits Sure, Hoped;
  };
  std::vector<Outcome> Outcomes;
};

} // namespace clang::embedded_align

#endif
