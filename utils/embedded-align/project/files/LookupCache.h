// Remembers the failed and repeated look-ups of a search for headers, and finds
// those whose names are spelt as only Windows allows.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FILES_LOOKUPCACHE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FILES_LOOKUPCACHE_H

#include "utils/embedded-align/project/files/Spelling.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <shared_mutex>

namespace clang::embedded_align::tool {

/// An SDK has a hundred include folders, and each file tries most of them for
/// each header. Threads may share it, and must not change its directory.
///
/// Another spelling is a last resort, so that a build which works here reads
/// the same files: Arduino's String.h does not stand in for <string.h>.
class LookupCache : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override;

private:
  struct Lookup {
    llvm::ErrorOr<llvm::vfs::Status> Status;
    /// If there is no such file, its other spelling.
    llvm::ErrorOr<std::string> Corrected;
  };

  const Lookup &lookUp(StringRef Path);
  std::string absolute(StringRef Path) const;

  /// The file that \p Path, which does not exist, stands for.
  llvm::ErrorOr<std::string> substitute(StringRef Path, const Lookup &Missing);
  bool isSpeltRightElsewhere(StringRef Path, StringRef Corrected);
  bool isOnlyProbed(StringRef Path);
  void addNeighbours(StringRef Path, StringRef Real);

  std::shared_mutex Mutex;
  llvm::StringMap<Lookup> Known;
  Spellings Disk;
  /// Those that were asked about. Clang asks about each of its search path.
  std::vector<StringRef> Folders;
  /// Clang takes "chip\uart.h" for a file of the folder above chip, and looks
  /// there for what that header includes. This leads it to those files.
  llvm::StringMap<std::string> Neighbours;

  /// The files that were found, of which `Scanned` have given their `Probed`.
  std::vector<StringRef> Files;
  size_t Scanned = 0;
  /// The operands of `__has_include`.
  llvm::StringSet<> Probed;
};

} // namespace clang::embedded_align::tool

#endif
