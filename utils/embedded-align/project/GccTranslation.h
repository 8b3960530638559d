// Finds the flags under which Clang sees a file as GCC does.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCCTRANSLATION_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCCTRANSLATION_H

#include "utils/embedded-align/project/GccQuery.h"

namespace clang::embedded_align::tool {

/// Include folders are searched in the order of their flags, so the project's
/// own go between these.
struct ClangFlags {
  std::vector<std::string> Before;
  std::vector<std::string> After;
};

/// Translates \p Flags, which are for the GCC that \p Gcc describes and hold no
/// preprocessor or warning options. It is an error if Clang cannot be brought
/// to lay out data in the same way.
Expected<ClangFlags> translateGcc(const GccFacts &Gcc, ArrayRef<Flag> Flags,
                                  StringRef Language);

} // namespace clang::embedded_align::tool

#endif
