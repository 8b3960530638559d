#include "utils/embedded-align/project/LookupCache.h"
#include "llvm/ADT/SmallString.h"
#include <mutex>

namespace clang::embedded_align::tool {

llvm::ErrorOr<llvm::vfs::Status> LookupCache::status(const Twine &Path) {
  SmallString<256> Storage;
  StringRef Key = Path.toStringRef(Storage);
  {
    std::shared_lock<std::shared_mutex> Lock(Mutex);
    if (auto Found = Known.find(Key); Found != Known.end())
      return Found->second;
  }
  llvm::ErrorOr<llvm::vfs::Status> Status = ProxyFileSystem::status(Key);
  std::lock_guard<std::shared_mutex> Lock(Mutex);
  return Known.try_emplace(Key, std::move(Status)).first->second;
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
LookupCache::openFileForRead(const Twine &Path) {
  if (std::error_code Missing = status(Path).getError())
    return Missing;
  return ProxyFileSystem::openFileForRead(Path);
}

} // namespace clang::embedded_align::tool
