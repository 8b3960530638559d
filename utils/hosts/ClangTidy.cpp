// `embedded-align-clang-tidy`: clang-tidy's own main, with the checks linked
// in.

#include "clang-tidy/tool/ClangTidyMain.h"
#include <vector>

int main(int argc, const char **argv) {
  std::vector<const char *> Arguments(argv, argv + argc);
  // It comes first, so that one in the user's command replaces it.
  Arguments.insert(
      Arguments.begin() + 1,
      "--extra-arg-before=-resource-dir=" EMBEDDED_ALIGN_RESOURCE_DIR);
  return clang::tidy::clangTidyMain(Arguments.size(), Arguments.data());
}
