#include "checks/AccessWidthCheck.h"
#include "checks/BitfieldWriteCheck.h"
#include "checks/MmioCopyCheck.h"
#include "checks/PackedVolatileCheck.h"
#include "checks/RegisterLayoutCheck.h"
#include "checks/RegisterSideEffectCheck.h"
#include "checks/registry/Registry.h"

namespace clang::embedded_align {

void addDeviceChecks(Registry &Checks) {
  Checks.add<AccessWidthCheck>("embedded-align-access-width");
  Checks.add<BitfieldWriteCheck>("embedded-align-bitfield-write");
  Checks.add<MmioCopyCheck>("embedded-align-mmio-copy");
  Checks.add<PackedVolatileCheck>("embedded-align-packed-volatile");
  Checks.add<RegisterLayoutCheck>("embedded-align-register-layout");
  Checks.add<RegisterSideEffectCheck>("embedded-align-register-side-effect");
}

} // namespace clang::embedded_align
