// Lets Clang read the C and C++ libraries of a GCC.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_HEADERS_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_HEADERS_H

#include "utils/embedded-align/project/gcc/Translation.h"

namespace clang::embedded_align::tool {

/// Adds the flags that give Clang the include folders of \p Gcc.
void addIncludeFolders(const GccFacts &Gcc, ClangFlags &Result);

} // namespace clang::embedded_align::tool

#endif
