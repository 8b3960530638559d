// Stands between Clang and the disk, and notes each answer that Clang gets.
//
// A text is hashed as Clang receives it. Were the file read again afterwards,
// an edit during the run would tie the old result to the new text.

#ifndef EMBEDDED_ALIGN_UTILS_CACHE_RECORDER_H
#define EMBEDDED_ALIGN_UTILS_CACHE_RECORDER_H

#include "utils/embedded-align/cache/Dependencies.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class PPCallbacks;
} // namespace clang

namespace clang::embedded_align::tool {

/// The local date on which the run began, as a `SOURCE_DATE_EPOCH` whose time
/// is 00:00:00. The build has another time than ours anyway.
uint64_t today();

/// Whether \p Code says that there is no such file, and so will not pass.
bool meansMissing(std::error_code Code);

/// It serves one thread.
class Recorder : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Folder,
                                          std::error_code &Code) override;

  /// Notes the use of `__DATE__` and its like.
  std::unique_ptr<PPCallbacks> watchClock();

  /// Notes a file that the checks will read by themselves.
  void addUnseen(StringRef Path);

  /// Notes what was learnt for an earlier file.
  void add(const Dependencies &Other);

  /// All that has been noted so far.
  Dependencies dependencies() const;

private:
  class HashedFile;

  /// Returns the canonical path, if \p Answer is a file.
  StringRef addAnswer(StringRef Path,
                      const llvm::ErrorOr<llvm::vfs::Status> &Answer);
  StringRef addFound(StringRef Path, StringRef Canonical);
  void addRead(FileVersion Version);
  SearchedFolder &folder(StringRef Path);
  size_t sought(StringRef Name);

  /// Its `Found` is made when it is asked for.
  Dependencies Noted;
  /// Positions in the lists of `Noted`.
  llvm::StringMap<size_t> Read, Folders, Sought;
  /// Canonical paths, and their keys in the order of the search.
  llvm::StringMap<std::string> Found;
  std::vector<StringRef> FoundOrder;
  std::vector<FileVersion> Unseen;
};

} // namespace clang::embedded_align::tool

#endif
