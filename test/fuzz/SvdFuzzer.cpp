// Any text is refused, or gives registers that can be found again.

#include "checks/model/device/Svd.h"

using namespace clang::embedded_align;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::optional<Svd> Device = expectedToStdOptional(Svd::parse({Data, Size}));
  if (!Device)
    return 0;
  for (const SvdRegister *Register :
       {&Device->registers().front(), &Device->registers().back()})
    assert(is_contained(Device->overlapping(Register->Address), Register));
  return 0;
}
