#include "utils/embedded-align/project/gcc/Headers.h"
#include "utils/embedded-align/project/files/Installation.h"
#include "llvm/Support/FileSystem.h"

namespace clang::embedded_align::tool {

/// Whether \p Folder holds the compiler's headers, and not a library's.
static bool isGccsOwn(StringRef Folder) {
  return llvm::sys::fs::exists(Folder + "/stdfix.h") ||
         Folder.ends_with("/include-fixed");
}

void addIncludeFolders(const GccFacts &Gcc, ClangFlags &Result) {
  // Clang's own headers must come before GCC's, whose intrinsics it cannot
  // parse. They forward to the C library's, and libstdc++ forwards to them.
  Words Folders = Gcc.IncludeFolders;
  std::stable_partition(Folders.begin(), Folders.end(), std::not_fn(isGccsOwn));
  Result.Before.emplace_back(Folders.empty() ? "-nostdinc" : "-nostdlibinc");
  for (const std::string &Folder : Folders) {
    if (StringRef(Folder).contains("/c++/"))
      Result.After.insert(Result.After.end(), {"-isystem", Folder});
    else
      Result.Before.insert(Result.Before.end(), {"-idirafter", Folder});
  }
  if (Folders.empty())
    return;
  Result.After.insert(Result.After.end(), {"-isystem", gccAdapterHeaders()});
  // GCC's <stdint.h> for use without a C library has one of two names.
  for (StringRef Name : {"/stdint-gcc.h", "/stdint.h"})
    for (StringRef Folder : Folders)
      if (isGccsOwn(Folder) && llvm::sys::fs::exists(Folder + Name))
        return Result.Before.push_back(
            ("-D__GCC_STDINT_HEADER=\"" + Folder + Name + "\"").str());
}

} // namespace clang::embedded_align::tool
