// Applies the fixes of findings to the source files.

#ifndef EMBEDDED_ALIGN_UTILS_CHECK_FIXES_H
#define EMBEDDED_ALIGN_UTILS_CHECK_FIXES_H

#include "utils/embedded-align/check/StoredFinding.h"
#include "utils/embedded-align/support/Errors.h"

namespace clang::embedded_align::tool {

struct FixCounts {
  size_t Edits = 0;
  size_t Files = 0;
};

/// Applies every fix, or none: if two overlap, or a file is read-only or has
/// changed since it was analysed, the error says so and no file is touched.
Expected<FixCounts> applyFixes(ArrayRef<StoredFinding> Findings);

} // namespace clang::embedded_align::tool

#endif
