#include "utils/embedded-align/project/files/Installation.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

StringRef clangPath() { return EMBEDDED_ALIGN_CLANG; }

StringRef clangResourceFolder() { return EMBEDDED_ALIGN_RESOURCE_DIR; }

static std::string sharedFolder(StringRef Name) {
  static char Anchor;
  std::string Self =
      llvm::sys::fs::getMainExecutable("embedded-align", &Anchor);
  return canonicalPath(("../share/embedded-align/" + Name).str(),
                       llvm::sys::path::parent_path(Self));
}

std::string gccAdapterHeaders() { return sharedFolder("gcc-include"); }

std::string vendorHeaders() { return sharedFolder("vendor-include"); }

} // namespace clang::embedded_align::tool
