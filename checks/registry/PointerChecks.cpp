// The checks on where a pointer points.

#include "checks/AtomicCheck.h"
#include "checks/HardwareBufferCheck.h"
#include "checks/PackedMemberAddressCheck.h"
#include "checks/PointerCastCheck.h"
#include "checks/RequiredAlignmentCheck.h"
#include "checks/registry/Registry.h"

namespace clang::embedded_align {

void addPointerChecks(Registry &Checks) {
  Checks.add<AtomicCheck>("embedded-align-atomic");
  Checks.add<HardwareBufferCheck>("embedded-align-hardware-buffer");
  Checks.add<PackedMemberAddressCheck>("embedded-align-packed-member-address");
  Checks.add<PointerCastCheck>("embedded-align-pointer-cast");
  Checks.add<RequiredAlignmentCheck>("embedded-align-required-alignment");
}

} // namespace clang::embedded_align
