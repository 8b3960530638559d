#include "utils/embedded-align/project/Installation.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

StringRef clangPath() { return EMBEDDED_ALIGN_CLANG; }

StringRef clangResourceFolder() { return EMBEDDED_ALIGN_RESOURCE_DIR; }

std::string gccAdapterHeaders() {
  static char Anchor;
  std::string Self =
      llvm::sys::fs::getMainExecutable("embedded-align", &Anchor);
  return canonicalPath("../share/embedded-align/gcc-include",
                       llvm::sys::path::parent_path(Self));
}

} // namespace clang::embedded_align::tool
