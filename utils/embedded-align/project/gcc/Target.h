// Finds the flags that give Clang a GCC's target, core and language.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_TARGET_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_TARGET_H

#include "utils/embedded-align/project/gcc/Query.h"

namespace clang::embedded_align::tool {

struct ClangTarget {
  Words Flags;
  /// Clang's own macros under those flags.
  Macros Predefined;
};

/// Keeps as many of \p Flags, and of the defaults of \p Gcc, as Clang accepts.
Expected<ClangTarget> matchTarget(const GccFacts &Gcc, ArrayRef<Flag> Flags,
                                  StringRef Language);

} // namespace clang::embedded_align::tool

#endif
