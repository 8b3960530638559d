// Any text is refused, or gives rows that can all be used.

#include "checks/model/device/table/Table.h"
#include "llvm/Support/GlobPattern.h"

using namespace clang::embedded_align;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (errorToBool(validateTable({Data, Size})))
    return 0;
  for (const TableRow &Row : cantFail(splitTable({Data, Size}))) {
    if (Row.Is == TableRow::Widths) {
      TableRange Range = cantFail(rangeOf(Row));
      assert(Range.Bytes && Range.Widths);
      continue;
    }
    assert(Row.Is == TableRow::Plain || !cantFail(bitsOf(Row)).empty());
    // The short cut in `names` rules out nothing that the pattern takes.
    auto Pattern = cantFail(llvm::GlobPattern::create(Row.Subject, 256));
    for (llvm::StringRef Name : {Row.Subject, Row.Items, Row.Family})
      assert(Row.names(Name) == Pattern.match(Name));
  }
  return 0;
}
