// `embedded-align-clangd`: clangd's own main, with the checks linked in.
//
// LLVM installs clangd's libraries but not its headers, so the few functions
// that this file calls or replaces are declared here.

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>
#include <optional>

using llvm::StringRef;

namespace clang::clangd {

int clangdMain(int argc, char *argv[]);

// clangd runs only the checks on its list of fast ones, and drops others
// without a word. The linker's --wrap puts this function before that list.
#define IS_FAST_TIDY_CHECK "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE"
std::optional<bool> isListedAsFast(StringRef) asm("__real_" IS_FAST_TIDY_CHECK);
std::optional<bool> isFast(StringRef) asm("__wrap_" IS_FAST_TIDY_CHECK);

std::optional<bool> isFast(StringRef Check) {
  if (Check.starts_with("embedded-align-"))
    return true;
  return isListedAsFast(Check);
}

class SymbolIndex {
public:
  virtual ~SymbolIndex() = 0;
};

namespace remote {
/// Answers as a clangd that is built without gRPC does.
std::unique_ptr<SymbolIndex> getClient(StringRef Address, StringRef) {
  llvm::errs() << "embedded-align-clangd cannot use the remote index at "
               << Address << ": it is built without gRPC\n";
  return nullptr;
}
} // namespace remote

} // namespace clang::clangd

int main(int argc, char *argv[]) {
  // Set before the flags are parsed, so that the user's own replaces it.
  llvm::cl::Option *Flag = llvm::cl::getRegisteredOptions()["resource-dir"];
  Flag->addOccurrence(0, Flag->ArgStr, EMBEDDED_ALIGN_RESOURCE_DIR);
  return clang::clangd::clangdMain(argc, argv);
}
