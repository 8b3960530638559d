// The write-one-to-clear registers that Arm fixes for Cortex-M. Vendors' SVD
// files mostly leave out the core, or do not mark its flags.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_COREREGISTERS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_COREREGISTERS_H

#include "clang/Basic/LLVM.h"
#include <cstdint>

namespace clang::embedded_align {

/// ARMv8-M repeats the System Control Space at this distance, for secure code
/// to reach the non-secure registers.
constexpr uint64_t NonSecureAlias = 0x20000;

/// The System Control Space, which holds them all, or its Non-secure alias.
bool isInSystemControlSpace(uint64_t Address);

/// Whether CMSIS calls one of them \p Name.
bool namesCoreFlags(StringRef Name);

/// The bits that writing a one clears, from the byte at \p Address upwards.
uint64_t coreFlagsAt(uint64_t Address);

} // namespace clang::embedded_align

#endif
