#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

std::string absolutePath(StringRef Path, StringRef Directory) {
  SmallString<256> Result(path::is_absolute(Path) ? "" : Directory);
  path::append(Result, Path);
  if (fs::make_absolute(Result))
    return Path.str();
  path::remove_dots(Result);
  return Result.str().str();
}

std::string canonicalPath(StringRef Path, StringRef Directory) {
  SmallString<256> Absolute(absolutePath(Path, Directory)), Real;
  if (!fs::real_path(Absolute, Real))
    return Real.str().str();
  path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  return Absolute.str().str();
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

std::string displayPath(StringRef Path) {
  static const std::string Here = canonicalPath(".");
  if (Path.size() > Here.size() && isWithin(Path, Here))
    return Path.drop_front(Here.size()).ltrim('/').str();
  return Path.str();
}

} // namespace clang::embedded_align::tool
