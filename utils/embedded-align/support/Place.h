// A position in a source file that outlives the compiler which read the file.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_PLACE_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_PLACE_H

#include "clang/Basic/LLVM.h"
#include "clang/Basic/SourceLocation.h"
#include <string>
#include <tuple>
#include <vector>

namespace clang::embedded_align::tool {

struct Place {
  /// The canonical path. It is empty if the position is in no file.
  std::string File;
  unsigned Line = 0;
  /// In bytes, as in Clang's diagnostics.
  unsigned Column = 0;
  /// In code points, as in SARIF and on GitHub. It is 0 far into a long line.
  unsigned Character = 0;
  /// The lines from FirstLine on, or none if they are too long to show.
  std::vector<std::string> Source = {};
  unsigned FirstLine = 0;

  /// Captures \p Where, or the place where its macro is used.
  static Place of(SourceLocation Where, const SourceManager &SM);

  StringRef sourceLine() const {
    return Source.empty() ? StringRef() : StringRef(Source[Line - FirstLine]);
  }
  auto key() const { return std::tie(File, Line, Column); }
};

} // namespace clang::embedded_align::tool

#endif
