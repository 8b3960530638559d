// What the readers of project files share: XML, the choice of a configuration,
// path variables, and the entries that they make.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_IDE_PROJECTFILE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_IDE_PROJECTFILE_H

#include "utils/embedded-align/project/entry/Flags.h"
#include "utils/embedded-align/project/files/Spelling.h"
#include "utils/embedded-align/project/ide/Build.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include <deque>
#include <pugixml.hpp>

namespace clang::embedded_align::tool {

using Element = pugi::xml_node;

/// The text of the element at \p Path below \p Parent, or nothing.
inline StringRef textAt(Element Parent, const char *Path) {
  return StringRef(Parent.first_element_by_path(Path).child_value()).trim();
}

inline StringRef attributeOf(Element Node, const char *Name) {
  return Node.attribute(Name).value();
}

/// Reads a file of at most \p MostMiB.
Expected<std::unique_ptr<llvm::MemoryBuffer>> readLimited(StringRef Path,
                                                          unsigned MostMiB);

/// Each source gets a copy of its options, so a small file could ask for any
/// amount of memory.
class CommandBudget {
public:
  /// Fails once the compiles that it has been given are too large together.
  Error charge(const Entry &Compile);

private:
  uint64_t Bytes = 0;
};

/// Splits a field of options as Windows does.
Words splitOptions(StringRef Text);

/// The value of a variable, if it has one.
using Variables = llvm::function_ref<std::optional<std::string>(StringRef)>;

/// Replaces each variable of \p Text that stands between \p Open and \p Close.
/// The error names one that has no value.
Expected<std::string> expandVariables(StringRef Text, StringRef Open,
                                      char Close, Variables Lookup);

class ProjectFile {
public:
  ProjectFile(StringRef Path, StringRef Wanted);

  /// The root of the XML file at \p File, which must be called \p Root.
  Expected<Element> load(StringRef File, StringRef Root);

  /// The one of \p All that the user asked for.
  Expected<Element> choose(ArrayRef<Element> All,
                           llvm::function_ref<StringRef(Element)> NameOf);

  /// \p Written, which may start from the project's folder, as the disk has it.
  std::string locate(StringRef Written);

  /// Adds a compile that runs in \p Directory, or else in the project's folder.
  Error add(StringRef Source, Words Command, StringRef Directory = {});
  /// Adds a source that cannot be analysed, if its suffix is one of C or C++.
  Error addFailed(StringRef Source, Error Why);

  /// Records something that the user should know of how the file was read.
  void remark(const Twine &Text);
  /// Records a place for headers that is not on this machine.
  void lack(const Twine &Text);

  BuildDescription finish(StringRef Compiler, StringRef Core);

  const std::string Path, Folder;
  /// The name of the configuration, once it is chosen.
  std::string Chosen;

private:
  std::deque<pugi::xml_document> Documents;
  Spellings Disk;
  CommandBudget Budget;
  Words Remarks;
  /// The remarks and the missing places so far.
  llvm::StringSet<> Recorded;
  size_t Choices = 0;
  BuildDescription Result;
};

} // namespace clang::embedded_align::tool

#endif
