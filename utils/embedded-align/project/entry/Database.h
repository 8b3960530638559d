// Reads a JSON compilation database.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_DATABASE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_DATABASE_H

#include "utils/embedded-align/support/Errors.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <vector>

namespace clang::embedded_align::tool {

class WindowsPaths;

/// One compile, as the build ran it.
struct Entry {
  /// Absolute, as is the file.
  std::string Directory;
  std::string File;
  /// The compiler, then its arguments.
  std::vector<std::string> Command;

  /// Set if it ran on Windows, in `WindowsDirectory`. The paths in `Command`
  /// are still that machine's.
  std::shared_ptr<WindowsPaths> Windows = nullptr;
  std::string WindowsDirectory = {};
  /// Why it cannot be analysed, if the reader of the build knows that.
  std::string Problem = {};
};

/// Splits \p Line into words as a POSIX shell does, and expands nothing.
std::vector<std::string> splitForShell(StringRef Line);

/// The compile that \p Line, a command of a POSIX shell or of Windows, makes of
/// \p File in \p Directory. Its paths are still as the build wrote them.
Entry entryForLine(StringRef Directory, StringRef File, StringRef Line);

/// Gives each of \p Entries its folder and file on this machine. They were read
/// from a file in \p Folder.
void placeEntries(MutableArrayRef<Entry> Entries, StringRef Folder);

/// Whether \p Word is a program that runs the rest of the command, or a
/// variable that is set for it.
bool precedesCompiler(StringRef Word);

/// The database in the folder \p Build, or \p Build itself if it is a file.
std::string databasePath(StringRef Build);

/// Reads the database at \p Path. A relative "directory" in it starts from the
/// database's own folder.
Expected<std::vector<Entry>> readDatabase(StringRef Path);

/// The command of \p Compile with its response files expanded, and without
/// launchers such as ccache. Its paths are those of this machine. Response
/// files are read through \p Files, if that is given.
Expected<std::vector<std::string>>
plainCommand(const Entry &Compile,
             IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files = nullptr);

} // namespace clang::embedded_align::tool

#endif
