#include "checks/Registry.h"

namespace clang::embedded_align {

void addDeviceChecks(Registry &Checks) {}

} // namespace clang::embedded_align
