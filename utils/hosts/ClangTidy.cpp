// `embedded-align-clang-tidy`: clang-tidy's own main, with the checks linked
// in.

#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/tool/ClangTidyMain.h"
#include <vector>

namespace clang::embedded_align {

using CheckNames = std::vector<std::string>;

// Weak, because clang-tidy 19 neither has this function nor calls it.
[[gnu::weak]] void
realFilterCheckOptions(tidy::ClangTidyOptions &,
                       const CheckNames &) asm("__real_" FILTER_CHECK_OPTIONS);
void filterCheckOptions(tidy::ClangTidyOptions &,
                        const CheckNames &) asm("__wrap_" FILTER_CHECK_OPTIONS);

/// `--dump-config` shows an option only if its name starts with that of an
/// enabled check, which would lose the shared `embedded-align.*` ones.
void filterCheckOptions(tidy::ClangTidyOptions &Options,
                        const CheckNames &Enabled) {
  CheckNames Owners = Enabled;
  Owners.emplace_back("embedded-align");
  llvm::sort(Owners);
  realFilterCheckOptions(Options, Owners);
}

} // namespace clang::embedded_align

int main(int argc, const char **argv) {
  std::vector<const char *> Arguments(argv, argv + argc);
  // It comes first, so that one in the user's command replaces it.
  Arguments.insert(
      Arguments.begin() + 1,
      "--extra-arg-before=-resource-dir=" EMBEDDED_ALIGN_RESOURCE_DIR);
  return clang::tidy::clangTidyMain(Arguments.size(), Arguments.data());
}
