// embedded-align-register-side-effect: a read-modify-write of a register that
// does not behave like memory.

#ifndef EMBEDDED_ALIGN_CHECKS_REGISTERSIDEEFFECTCHECK_H
#define EMBEDDED_ALIGN_CHECKS_REGISTERSIDEEFFECTCHECK_H

#include "checks/base/DeviceCheck.h"

namespace clang::embedded_align {

class RegisterSideEffectCheck : public DeviceCheck<SideEffectRule> {
public:
  using DeviceCheck::DeviceCheck;

private:
  void describe(const PlacedAccess &A, const Fault &What,
                Finding &Out) override;
};

} // namespace clang::embedded_align

#endif
