// `embedded-align-clangd`: clangd's own main, with the checks linked in.
//
// LLVM installs clangd's libraries but not its headers, so the few functions
// that this file calls or replaces are declared here.

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

using llvm::StringRef;

namespace clang::clangd {

int clangdMain(int argc, char *argv[]);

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
