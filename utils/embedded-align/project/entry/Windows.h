// Finds on this machine what the paths of a database from Windows name.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_WINDOWS_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_WINDOWS_H

#include "utils/embedded-align/project/files/Spelling.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang::embedded_align::tool {

/// Whether \p Path starts with a drive letter or has a backslash.
bool isWindowsPath(StringRef Path);

/// \p Path made absolute against \p Directory as Windows does it, by the text
/// alone. The result has forward slashes, and keeps its drive letter.
std::string joinWindowsPaths(StringRef Directory, StringRef Path);

/// Where the folders of a Windows machine are on this one.
class WindowsPaths {
public:
  /// Takes the project to have been copied whole, with its database, which is
  /// now in \p DatabaseFolder. Of the ways to lay the old paths over the
  /// folders at and above that, the one that finds most of \p Sources is right.
  WindowsPaths(StringRef DatabaseFolder, ArrayRef<std::string> Sources);

  /// The local spelling of \p Path, a result of `joinWindowsPaths`. It keeps
  /// its drive letter if it has no place here.
  std::string locate(StringRef Path);

  /// Rewrites the compiler and the paths in \p Command, which ran in
  /// \p Directory.
  void rewrite(std::vector<std::string> &Command, StringRef Directory);

private:
  Spellings Disk;
  /// The same folder there and here. Both are empty if no source was found.
  std::string OldFolder, NewFolder;
};

} // namespace clang::embedded_align::tool

#endif
