// Any text is refused, or gives compiles as a log or a database.

#include "test/fuzz/Scratch.h"

using namespace clang::embedded_align::tool;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  static const Scratch Folder;
  Folder.write("a.c", "");
  Folder.write("make.log", {Data, Size});
  Folder.read("make.log");
  return 0;
}
