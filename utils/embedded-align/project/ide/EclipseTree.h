// The files of an Eclipse project as its explorer shows them: those in its
// folder, and those that `.project` links in, less what its filters hide.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_IDE_ECLIPSETREE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_IDE_ECLIPSETREE_H

#include "utils/embedded-align/project/ide/ProjectFile.h"
#include "llvm/Support/FileSystem/UniqueID.h"
#include <map>
#include <set>

namespace clang::embedded_align::tool {

/// Whether \p Resource is \p Folder or lies in it. The root is empty.
bool isInResource(StringRef Resource, StringRef Folder);

/// Whether \p Path fits \p Pattern, in which `*` and `?` stay within a name and
/// `**` stands for any folders.
bool fitsPathPattern(StringRef Pattern, StringRef Path);

class EclipseTree {
public:
  /// \p Description is the root of `.project`.
  EclipseTree(ProjectFile &File, Element Description);

  StringRef name() const { return textAt(Description, "name"); }

  /// The value of a path variable, such as `PARENT-2-PROJECT_LOC`.
  std::optional<std::string> variable(StringRef Name) const;

  /// Where \p Resource is on the disk.
  Expected<std::string> locationOf(StringRef Resource) const;

  /// The C and C++ files, and the linked folders that cannot be listed.
  struct Contents {
    Words Sources, LostFolders;
  };
  Expected<Contents> list();

private:
  std::optional<std::string> variable(StringRef Name, unsigned Depth) const;
  Expected<std::string> resolve(StringRef Location, unsigned Depth) const;
  bool isFiltered(StringRef Resource, bool IsFolder) const;
  Error walk(StringRef Resource, StringRef Folder, Contents &Out);

  ProjectFile &File;
  Element Description;
  std::map<std::string, Element, std::less<>> Links;
  /// Each variable may name the next many times over.
  mutable llvm::StringMap<std::string> Resolved;
  /// The folders that the walk is in.
  std::set<llvm::sys::fs::UniqueID> Entered;
  size_t Walked = 0;
};

} // namespace clang::embedded_align::tool

#endif
