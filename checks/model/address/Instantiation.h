// Applies a function's summary to one call, by copying it with the call's
// arguments in place of the parameters.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_INSTANTIATION_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_INSTANTIATION_H

#include "checks/model/address/ValueGraph.h"

namespace clang::embedded_align {

class Instantiation {
public:
  /// \p Arguments are `this` and then the others, or none for a caller that is
  /// not known. Each node that is copied uses up one unit of \p Fuel. Copied
  /// calls are marked with \p Account, so that they can draw on the same.
  Instantiation(ValueGraph &Graph, ArrayRef<Guarded> Arguments, unsigned &Fuel,
                unsigned Account = 0)
      : Graph(Graph), Arguments(Arguments), Fuel(Fuel), Account(Account) {}

  /// The copies of \p Values, less those that the arguments rule out.
  SmallVector<Guarded, 2> copy(ArrayRef<Guarded> Values);

  /// Whether the fuel ran out, which makes the copies useless.
  bool failed() const { return Fuel == 0; }

private:
  Node *copy(Node *N);
  Node *copyOnce(const Node &N);
  Node *copyMerge(const Node &N);
  /// Nothing if the guards cannot hold.
  std::optional<const Guard *> copy(const Guard *When, uint64_t Unknowns);

  ValueGraph &Graph;
  ArrayRef<Guarded> Arguments;
  unsigned &Fuel;
  unsigned Account;
  llvm::SmallDenseMap<const Node *, Node *, 32> Copies;
};

} // namespace clang::embedded_align

#endif
