// Knows which saved header an include leads to, and tells the result cache of
// the files that a parse relies on without opening them.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_INCLUDES_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_INCLUDES_H

#include "utils/embedded-align/headers/Library.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::embedded_align::tool {

class Recorder;

/// An `#include` or a `__has_include`, and what Clang found for it.
struct IncludeLine {
  /// Null in the main file and on the command line.
  const SavedHeader *In;
  SourceLocation Where;
  StringRef Name;
  bool IsAngled;
  OptionalFileEntryRef Found;
  /// The folder that had the file.
  StringRef Folder = "";
};

class Includes {
public:
  /// \p Disk is what \p Inputs reads from.
  Includes(Library &Known, Preprocessor &PP, Frontend::FileSystem Disk,
           Recorder &Inputs);

  /// The header that \p Line has found, or null if it cannot be
  /// shared. Clang is given its saved text. The tokens of a header that
  /// \p IsForMacros are thrown away.
  SavedHeader *open(const IncludeLine &Line, SrcMgr::CharacteristicKind Kind,
                    bool IsForMacros);

  /// Saves the search of \p Line, which is in a header, and names it.
  NameId save(const IncludeLine &Line, SavedHeader *Header);

  /// What \p Search finds here. Null if it has only been made with other
  /// folders.
  const SearchPath::Outcome *repeat(NameId Search);

private:
  HeaderText *textOf(FileEntryRef File);
  DiskAnswers &retrace(const IncludeLine &Line);
  bool isBeside(const IncludeLine &Line) const;
  StringRef folderOf(SourceLocation Where) const;
  std::string absolute(StringRef Path) const;
  void relyOn(DiskAnswers &Answers);

  Library &Known;
  Preprocessor &PP;
  Frontend::FileSystem Disk;
  Recorder &Inputs;
  SearchPath *Folders;
};

} // namespace clang::embedded_align::tool

#endif
