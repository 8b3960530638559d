// Judges the addresses of an expression against an alignment.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_VERDICT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_VERDICT_H

#include "checks/model/Settings.h"
#include "checks/model/address/Address.h"

namespace clang::embedded_align {

struct Demand {
  /// The type that the address is used as.
  QualType Type;
  /// An address that is known to lack this alignment is a fault on any core.
  llvm::Align Required;
  /// One that is not known to have this alignment is a fault on this core.
  llvm::Align Needed;
  /// The address is used as an array of Type.
  bool IsWalked = false;
};

struct Misalignment {
  Address At;
  Certainty Is;

  /// The last step through a member that packing has misaligned, if any.
  const Step *packedMember() const;
};

/// Those of \p Addresses that fall short of \p Asked, the surest first.
SmallVector<Misalignment, 1> judge(ArrayRef<Address> Addresses,
                                   const Demand &Asked,
                                   const ASTContext &Context);

inline bool areAllMisaligned(ArrayRef<Address> Addresses,
                             llvm::Align Required) {
  return all_of(Addresses,
                [&](const Address &A) { return A.isMisaligned(Required); });
}

/// Whether \p From is a symbol whose address the linker script chooses.
bool isLinkerSymbol(const Origin &From);

} // namespace clang::embedded_align

#endif
