// Holds fixes against a whole project. A check sees one translation unit, but
// `aligned(N)` in a header changes the struct for every file that includes it.

#ifndef EMBEDDED_ALIGN_UTILS_FIX_VETTING_H
#define EMBEDDED_ALIGN_UTILS_FIX_VETTING_H

#include "utils/embedded-align/fix/Draft.h"
#include "utils/embedded-align/project/Project.h"

namespace clang::embedded_align::tool {

/// Leaves out of \p Fixes those that would harm a unit of \p Whole, and those
/// that may reach a file that cannot be analysed. What remains has passed a
/// Trial, all together, in each unit that it reaches.
void vetFixes(FixSet &Fixes, const Originals &Files, const Project &Whole,
              const Workers &Pool);

} // namespace clang::embedded_align::tool

#endif
