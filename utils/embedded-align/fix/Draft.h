// Makes fixes in memory.

#ifndef EMBEDDED_ALIGN_UTILS_FIX_DRAFT_H
#define EMBEDDED_ALIGN_UTILS_FIX_DRAFT_H

#include "utils/embedded-align/fix/FixSet.h"
#include "utils/embedded-align/support/Errors.h"
#include <map>

namespace clang::embedded_align::tool {

/// The files that fixes would edit, by canonical path, as they were analysed.
using Originals = std::map<StringRef, std::string>;

/// It is an error if a file has changed since one of \p Fixes was made for it.
Expected<Originals> readOriginals(ArrayRef<Fix> Fixes);

struct EditedFile {
  std::string Text;
  size_t Edits = 0;
  /// For each line of the text, the line of the original that it came from.
  std::vector<unsigned> OriginalLines;
};

/// Edited files, by canonical path.
using Draft = std::map<StringRef, EditedFile>;

/// Makes \p Fixes, which must not overlap, with each file's own line ends.
Draft makeDraft(const Originals &Files, ArrayRef<Fix> Fixes);

/// The line that \p At, a place in \p Files or elsewhere, had before the edits.
unsigned originalLine(const Draft &Files, const Place &At);

} // namespace clang::embedded_align::tool

#endif
