// embedded-align-access-width: an access that a register, or the bus to it, is
// not built for.

#ifndef EMBEDDED_ALIGN_CHECKS_ACCESSWIDTHCHECK_H
#define EMBEDDED_ALIGN_CHECKS_ACCESSWIDTHCHECK_H

#include "checks/base/DeviceCheck.h"

namespace clang::embedded_align {

class AccessWidthCheck : public DeviceCheck<AccessWidthRule> {
public:
  using DeviceCheck::DeviceCheck;

private:
  void describe(const PlacedAccess &A, const Fault &What,
                Finding &Out) override;
};

} // namespace clang::embedded_align

#endif
