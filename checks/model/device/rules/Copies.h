// Recognises the ways of copying that leave the widths to the compiler or the
// C library.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_COPIES_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_COPIES_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

/// The accesses of a call to `memcpy` or its kin, the write first. Each has the
/// pointer that is passed as its Object.
SmallVector<Access, 2> accessesOfLibraryCall(Site Call);

/// What \p Callee, which is `memcpy` or of its kin, does: "copy", "fill" or
/// "compare".
StringRef verbOf(const FunctionDecl &Callee);

} // namespace clang::embedded_align

#endif
