// embedded-align-mmio-copy: a copy to or from device memory that leaves the
// widths to the compiler or the C library.

#ifndef EMBEDDED_ALIGN_CHECKS_MMIOCOPYCHECK_H
#define EMBEDDED_ALIGN_CHECKS_MMIOCOPYCHECK_H

#include "checks/base/DeviceCheck.h"

namespace clang::embedded_align {

class MmioCopyCheck : public DeviceCheck<CopyRule> {
public:
  using DeviceCheck::DeviceCheck;

private:
  void describe(const PlacedAccess &A, const Fault &What,
                Finding &Out) override;
};

} // namespace clang::embedded_align

#endif
