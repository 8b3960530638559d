// Follows an address's origin, offset and trail through one operation. Its bits
// are the Formula's concern.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_PROVENANCE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_PROVENANCE_H

#include "checks/model/address/ValueGraph.h"

namespace clang::embedded_align {

class Provenance {
public:
  explicit Provenance(ValueGraph &Graph) : Graph(Graph) {}

  /// The address of \p N, given its \p Bits and its operands, if it has any.
  Address follow(const Node &N, const llvm::KnownBits &Bits,
                 const Address *Left, const Address *Right);

  /// Whether \p A is a null pointer, or some way past one.
  bool isNull(const Address &A) const { return A.From == &Null; }

private:
  Address start(const Node &N);
  Address combine(const Node &N, const Address &Left, const Address &Right);
  Address add(const Node &N, Address Base, const Address &Addend);
  Address mask(const Node &N, Address Base, uint64_t Mask);
  Address number(const Node &N, const Address &Left, const Address &Right);
  void extend(Address &A, Step Next);
  void makePointer(const Node &N, Address &A);
  /// The one origin that \p N gives to addresses of this kind.
  const Origin *originAt(const Node &N, const Origin &Prototype);

  ValueGraph &Graph;
  const Origin Null{};
  /// A number that rounds to an alignment which is chosen at run time, or by
  /// steps that cannot be followed. It is taken to do its job.
  const Origin Padding{};
  const Origin Padded{Origin::Opaque};
  llvm::DenseMap<std::pair<const Node *, unsigned>, const Origin *> Origins;
};

} // namespace clang::embedded_align

#endif
