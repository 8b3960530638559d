// The cores of ST's devices, which ST's project files do not state.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_IDE_STM32_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_IDE_STM32_H

#include "utils/embedded-align/project/entry/Flags.h"

namespace clang::embedded_align::tool {

/// The `-mcpu` of \p Device, or nothing if it is no STM32 that is known. Of two
/// cores, ST's headers take the one that a macro among \p Defines names.
StringRef stm32Core(StringRef Device, ArrayRef<std::string> Defines);

} // namespace clang::embedded_align::tool

#endif
