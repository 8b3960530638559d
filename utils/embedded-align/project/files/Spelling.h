// Finds a file by a name that is right on Windows: with backslashes, or with
// letters in another case.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FILES_SPELLING_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FILES_SPELLING_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ErrorOr.h"
#include <mutex>
#include <string>

namespace clang::embedded_align::tool {

/// Remembers what each folder holds. Threads may share it.
class Spellings {
public:
  /// The absolute \p Path as the disk spells it. A part that is spelt exactly
  /// right is taken; one that fits several others is the error `ambiguous()`.
  llvm::ErrorOr<std::string> correct(StringRef Path);

  static std::error_code ambiguous();

private:
  /// The names in a folder, by their lower case.
  using Listing = llvm::StringMap<SmallVector<std::string, 1>>;

  const Listing &list(StringRef Folder);

  std::mutex Mutex;
  llvm::StringMap<Listing> Folders;
};

} // namespace clang::embedded_align::tool

#endif
