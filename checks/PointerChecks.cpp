#include "checks/Registry.h"

namespace clang::embedded_align {

void addPointerChecks(Registry &Checks) {}

} // namespace clang::embedded_align
