#include "utils/embedded-align/project/files/LinkCache.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <climits>

namespace path = llvm::sys::path;
namespace vfs = llvm::vfs;
using llvm::ErrorOr;

namespace clang::embedded_align::tool {

std::optional<std::string> LinkCache::shortcut(StringRef Path) {
  StringRef Folder = path::parent_path(Path);
  if (Folder.empty() || Path.size() >= PATH_MAX)
    return std::nullopt;
  const ErrorOr<std::string> &Real = realPath(Folder);
  if (!Real || *Real == Folder)
    return std::nullopt;
  return (StringRef(*Real).rtrim('/') + "/" + path::filename(Path)).str();
}

const ErrorOr<std::string> &LinkCache::realPath(StringRef Path) {
  return RealPaths.get(Path, [&]() -> ErrorOr<std::string> {
    if (std::optional<std::string> Direct = shortcut(Path))
      return realPath(*Direct);
    // realpath would ask about each folder on the way again.
    StringRef Name = path::filename(Path);
    if (llvm::sys::fs::file_status Own;
        Path.starts_with("/") && Name != "." && Name != ".." &&
        !Path.contains("//") && realPath(path::parent_path(Path)) &&
        !llvm::sys::fs::status(Path, Own, /*follow=*/false) &&
        !llvm::sys::fs::is_symlink_file(Own))
      return Path.str();
    SmallString<256> Real;
    if (std::error_code Code = ProxyFileSystem::getRealPath(Path, Real))
      return Code;
    return Real.str().str();
  });
}

std::error_code LinkCache::getRealPath(const Twine &Path,
                                       SmallVectorImpl<char> &Output) {
  SmallString<256> Storage;
  const ErrorOr<std::string> &Real = realPath(Path.toStringRef(Storage));
  if (Real)
    Output.assign(Real->begin(), Real->end());
  return Real.getError();
}

ErrorOr<vfs::Status> LinkCache::status(const Twine &Path) {
  SmallString<256> Storage;
  StringRef Name = Path.toStringRef(Storage);
  std::optional<std::string> Direct = shortcut(Name);
  if (!Direct)
    return ProxyFileSystem::status(Name);
  const ErrorOr<vfs::Status> &Status =
      Statuses.get(*Direct, [&] { return ProxyFileSystem::status(*Direct); });
  return Status ? vfs::Status::copyWithNewName(*Status, Name) : Status;
}

} // namespace clang::embedded_align::tool
