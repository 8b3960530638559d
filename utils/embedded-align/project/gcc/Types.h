// Makes Clang's types those of a GCC, or finds that they cannot be.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_TYPES_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_TYPES_H

#include "utils/embedded-align/project/gcc/Query.h"

namespace clang::embedded_align::tool {

/// Fails if Clang, whose macros are \p Clang, would lay out data otherwise than
/// \p Gcc does under \p Flags.
Error checkSameLayout(const GccFacts &Gcc, const Macros &Clang,
                      ArrayRef<Flag> Flags);

/// The flags that put GCC's types behind <stdint.h>.
Words integerTypeFlags(const Macros &Gcc, const Macros &Clang);

} // namespace clang::embedded_align::tool

#endif
