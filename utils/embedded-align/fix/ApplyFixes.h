// Makes, in the source files, those fixes that are safe for the whole project.

#ifndef EMBEDDED_ALIGN_UTILS_FIX_APPLYFIXES_H
#define EMBEDDED_ALIGN_UTILS_FIX_APPLYFIXES_H

#include "utils/embedded-align/fix/FixSet.h"
#include "utils/embedded-align/project/Project.h"

namespace clang::embedded_align::tool {

struct FixOutcome {
  size_t Edits = 0;
  /// The files that were written.
  std::vector<std::string> Files;
  std::vector<LeftOutFix> LeftOut;
};

/// Applies the fixes of \p Findings that harm no file of \p Whole. If a file
/// cannot be written or has changed since it was analysed, the error says so
/// and no file is touched.
Expected<FixOutcome> applyFixes(ArrayRef<StoredFinding> Findings,
                                const Project &Whole, const Workers &Pool);

} // namespace clang::embedded_align::tool

#endif
