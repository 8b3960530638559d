// Tells cheaply whether a pointer can hold a constant address at all. In a
// library that has none, no `memcpy` needs its arguments traced.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_FIXEDADDRESSES_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_FIXEDADDRESSES_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

class FixedAddresses {
public:
  explicit FixedAddresses(Model &M);

  /// False if no code that could pass a pointer to \p Owner makes one from a
  /// plain integer.
  bool canReach(const Decl &Owner) { return InUsedCode || areMadeIn(Owner); }

private:
  bool areMadeIn(const Decl &Owner);

  Model &M;
  llvm::DenseMap<const Decl *, bool> Owners;
  bool InUsedCode = false;
};

} // namespace clang::embedded_align

#endif
