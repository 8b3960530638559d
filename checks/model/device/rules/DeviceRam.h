// A variable that the linker has given room in a device range is in a RAM, such
// as a USB controller's. It has no registers, so only the bus can object.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_DEVICERAM_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_DEVICERAM_H

#include "checks/model/device/rules/DeviceRule.h"

namespace clang::embedded_align {

/// Whether \p A is to such a variable, and \p Found does no harm there.
bool isHarmlessInDeviceRam(const PlacedAccess &A, const DeviceRule &Broken,
                           const Fault &Found, Model &M);

} // namespace clang::embedded_align

#endif
