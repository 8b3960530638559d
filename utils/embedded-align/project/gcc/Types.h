// Makes Clang's types those of a GCC, or finds that they cannot be.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_TYPES_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_TYPES_H

#include "utils/embedded-align/project/gcc/Query.h"
#include "utils/embedded-align/project/gcc/emulation/Dialect.h"

namespace clang::embedded_align::tool {

/// Fails if Clang, whose macros are \p Clang, would lay out data otherwise than
/// \p Gcc does under \p Flags.
Error checkSameLayout(const GccFacts &Gcc, const Macros &Clang,
                      ArrayRef<Flag> Flags);

/// Tells \p Result of the basic types that Clang's target has otherwise.
void describeTypes(const Macros &Gcc, const Macros &Clang, Dialect &Result);

/// The flags that stand in for the integer types which only GCC has.
Words extraTypeFlags(const Macros &Gcc);

} // namespace clang::embedded_align::tool

#endif
