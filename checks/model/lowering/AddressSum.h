// An address as the optimiser's own arithmetic has it: a constant, plus unknown
// terms that each have a factor. Two addresses with the same terms are a known
// distance apart.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_ADDRESSSUM_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_ADDRESSSUM_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

/// A function's code, at one of the places that it is inlined.
struct InlinedCall {
  const Decl *Owner;
  /// The call in the code of Caller; null in the outermost frame.
  const CallExpr *Call = nullptr;
  const InlinedCall *Caller = nullptr;
};

/// The arithmetic wraps, as that of addresses does.
struct AddressSum {
  uint64_t Constant = 0;
  /// Stands for the terms and their factors, in any order.
  uint64_t Terms = 0;
  /// The distances by which assignments such as `p += 4` move it.
  SmallVector<uint64_t, 2> Steps = {};
  /// It depends on something that the code assigns to.
  bool Varies = false;

  bool stepsBy(uint64_t Bytes) const { return is_contained(Steps, Bytes); }
  void add(const AddressSum &Other, uint64_t Factor = 1);
};

class AddressSums {
public:
  explicit AddressSums(Model &M) : M(M) {}

  /// The address of the lvalue \p E, or else the value of \p E.
  AddressSum of(const Expr &E, const InlinedCall &In) {
    Fuel = MaxOperations;
    return sum(E, In);
  }

private:
  /// Each use of a variable repeats its initialiser, which can take any time.
  static constexpr unsigned MaxOperations = 64;

  /// The constant steps of each lvalue that a function assigns to.
  using Changes = std::map<uint64_t, SmallVector<uint64_t, 1>>;

  AddressSum sum(const Expr &E, const InlinedCall &In);
  AddressSum loadedFrom(const Expr &Object, const InlinedCall &In);
  std::optional<AddressSum> ofOperator(const BinaryOperator &E,
                                       const InlinedCall &In);
  AddressSum unknown(const Expr &E, const InlinedCall &In);
  const Changes &changesIn(const Decl &Owner);
  std::optional<uint64_t> stepOf(const Access &Change) const;
  std::optional<uint64_t> constant(const Expr &E) const;
  uint64_t unitOf(QualType Type) const;
  uint64_t identify(const Expr &E) const;

  Model &M;
  unsigned Fuel = 0;
  std::map<const Decl *, Changes> Changed;
};

} // namespace clang::embedded_align

#endif
