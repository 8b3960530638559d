// Any text is refused, or gives regions that accept some access.

#include "checks/model/Region.h"

using namespace clang::embedded_align;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (auto Regions = expectedToStdOptional(parseRegions({Data, Size})))
    for (const Region &Next : *Regions)
      assert(Next.contains(Next.First) && Next.Widths != 0);
  return 0;
}
