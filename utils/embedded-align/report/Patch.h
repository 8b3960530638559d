// Turns edits into a unified diff. It is made from the lines that were captured
// with them, so it shows the code as it was analysed, and reads no file.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_PATCH_H
#define EMBEDDED_ALIGN_UTILS_REPORT_PATCH_H

#include "utils/embedded-align/finding/StoredFinding.h"

namespace clang::embedded_align::tool {

struct Patch {
  /// Each begins with ' ', '-' or '+', or is a header: "---", "+++" or "@@".
  struct Line {
    bool IsHeader;
    std::string Text;
  };
  std::vector<Line> Lines;
  /// How many edits it lacks.
  size_t LeftOut = 0;
};

/// The first \p MostHunks hunks of \p Edits, of which equal ones count once. An
/// edit is left out if it overlaps another, or its line is too long to show.
Patch patchOf(std::vector<const Edit *> Edits, size_t MostHunks);

} // namespace clang::embedded_align::tool

#endif
