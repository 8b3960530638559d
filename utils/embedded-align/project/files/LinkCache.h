// Follows each link and each ".." of a path once.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FILES_LINKCACHE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FILES_LINKCACHE_H

#include "utils/embedded-align/support/SharedMemo.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::embedded_align::tool {

/// Headers that include "../misc/list.h" give one file hundreds of paths, and
/// the system would walk each from the root. Threads may share it, and must not
/// change its directory.
class LinkCache : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override;

private:
  const llvm::ErrorOr<std::string> &realPath(StringRef Path);
  /// \p Path by way of the real path of its folder, if that is another way.
  std::optional<std::string> shortcut(StringRef Path);

  SharedMemo<llvm::ErrorOr<std::string>> RealPaths;
  SharedMemo<llvm::ErrorOr<llvm::vfs::Status>> Statuses;
};

} // namespace clang::embedded_align::tool

#endif
