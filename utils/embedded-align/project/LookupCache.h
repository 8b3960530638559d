// Remembers the failed and repeated look-ups of a search for headers.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_LOOKUPCACHE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_LOOKUPCACHE_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <shared_mutex>

namespace clang::embedded_align::tool {

/// An SDK has a hundred include folders, and each file tries most of them for
/// each header. Threads may share it, and must not change its directory.
class LookupCache : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;

private:
  std::shared_mutex Mutex;
  llvm::StringMap<llvm::ErrorOr<llvm::vfs::Status>> Known;
};

} // namespace clang::embedded_align::tool

#endif
