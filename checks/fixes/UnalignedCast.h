// The fix that casts to a type with an alignment of 1.
//
// The compiler then splits the access where the core needs that. Unlike with
// `memcpy`, nothing moves and no call appears, which matters in an interrupt
// handler, in code that runs while flash is busy, and in `memcpy` itself.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_UNALIGNEDCAST_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_UNALIGNEDCAST_H

#include "checks/finding/Finding.h"
#include "checks/policy/ConversionFaults.h"

namespace clang::embedded_align {

/// Gives \p F the edits for the access that \p C is made for. Returns false if
/// they could change what the program does.
bool castToUnaligned(const Conversion &C, Model &M, Finding &F);

} // namespace clang::embedded_align

#endif
