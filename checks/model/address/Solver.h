// Works out the addresses of a value, and of all that it depends on. Cycles
// through loops, calls and globals are iterated until nothing changes.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_SOLVER_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_SOLVER_H

#include "checks/model/address/Formula.h"
#include "checks/model/address/Provenance.h"

namespace clang::embedded_align {

class Solver {
public:
  Solver(ValueGraph &Graph, Linker &Links) : Links(Links), Trails(Graph) {}

  /// The addresses of \p Value. Null pointers are left out.
  AddressSet solve(Guarded Value);

private:
  struct Equation;
  using LeafSets = std::vector<AddressSet>;

  std::vector<Equation> discover(ArrayRef<const Node *> Roots);
  void settle(std::vector<Equation> &Equations);
  AddressSet evaluate(Formula &F, LeafSets &Seen);
  std::optional<Address> evaluateOnce(Formula &F, ArrayRef<Address> Leaves);

  Linker &Links;
  Provenance Trails;
  /// The value of every leaf that has been reached.
  llvm::DenseMap<const Node *, AddressSet> Values;
};

} // namespace clang::embedded_align

#endif
