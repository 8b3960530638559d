// Decides what is wrong with an access, and which one check says so.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_DEVICEFAULTS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_DEVICEFAULTS_H

#include "checks/model/device/rules/DeviceRule.h"

namespace clang::embedded_align {

struct Diagnosis {
  /// The first of the rules that the access breaks.
  const DeviceRule *Broken;
  PlacedAccess Subject;
  Fault What;
};

class DeviceFaults {
public:
  explicit DeviceFaults(Model &M) : M(M) {}

  /// The operations of \p Owner whose types leave room for a fault, until the
  /// next owner is asked about. That is cheap to tell, and an address is not.
  ArrayRef<const Expr *> suspectsIn(const Decl &Owner);

  /// The fault of \p Operation, or null.
  const Diagnosis *at(Site Operation);

  /// \p Use at each address that it can have.
  SmallVector<PlacedAccess, 1> place(const Access &Use);

private:
  SmallVector<PlacedAccess, 1> placeAt(ArrayRef<Address> Addresses,
                                       const SpelledAccess &Spelled);
  std::unique_ptr<Diagnosis> judge(ArrayRef<PlacedAccess> Placed);
  std::unique_ptr<Diagnosis> diagnose(const Access &Use);

  Model &M;
  const Decl *LastOwner = nullptr;
  SmallVector<const Expr *> Suspects;
  llvm::DenseMap<const Expr *, std::unique_ptr<Diagnosis>> Known;
};

} // namespace clang::embedded_align

#endif
