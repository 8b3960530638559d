// Tells, without following any address, whether a pointer in a function can
// lead to the private peripherals of a Cortex-M core.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SYSTEMSPACE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SYSTEMSPACE_H

#include "checks/model/device/PlacedAccess.h"

namespace clang::embedded_align {

class SystemSpace {
public:
  static constexpr uint64_t First = 0xE0000000, Last = 0xE00FFFFF;

  explicit SystemSpace(Model &M);

  /// Whether \p Owner, or the unit's own code, does more with such an address
  /// than access it on the spot. Nearly all code does no more.
  bool isHandedAround(const Decl &Owner) { return InUnit || keeps(Owner); }

private:
  bool keeps(const Decl &Owner, unsigned Depth = 0);
  bool isSystemConstant(const Stmt &S, unsigned Depth);

  Model &M;
  llvm::DenseMap<const Decl *, bool> Known;
  bool InUnit = false;
};

/// Whether \p A can be to a register of a Cortex-M core.
bool canBeInCore(const SpelledAccess &A, Model &M);

} // namespace clang::embedded_align

#endif
