// embedded-align-packed-volatile: a volatile access to a member that packing
// leaves less aligned than its type.

#ifndef EMBEDDED_ALIGN_CHECKS_PACKEDVOLATILECHECK_H
#define EMBEDDED_ALIGN_CHECKS_PACKEDVOLATILECHECK_H

#include "checks/base/DeviceCheck.h"

namespace clang::embedded_align {

class PackedVolatileCheck : public DeviceCheck<PackedVolatileRule> {
public:
  using DeviceCheck::DeviceCheck;

private:
  void describe(const PlacedAccess &A, const Fault &What,
                Finding &Out) override;
  void advise(const PlacedAccess &A, const Packing &Packed, Finding &Out);
};

} // namespace clang::embedded_align

#endif
