// Any text is refused, or gives registers that can be found again and that
// survive the cache.

#include "checks/svd/SvdImage.h"
#include "checks/svd/SvdParser.h"

using namespace clang::embedded_align;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  std::optional<Svd> Device = expectedToStdOptional(parseSvd({Data, Size}));
  if (!Device)
    return 0;
  for (const SvdRegister *Register :
       {&Device->Registers.front(), &Device->Registers.back()})
    assert(is_contained(Device->overlapping(Register->Address), Register));
  assert(encodeSvd(*decodeSvd(encodeSvd(*Device))) == encodeSvd(*Device));
  return 0;
}
