// Any text is refused, or gives sizes that can be added up without overflow.

#include "utils/embedded-align/size/Diff.h"

using namespace clang::embedded_align::tool;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (auto Functions = expectedToStdOptional(parseSavedReport({Data, Size})))
    for (const SizedSymbol &Function : *Functions)
      assert(Function.Size <= UINT32_MAX);
  return 0;
}
