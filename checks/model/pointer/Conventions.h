// Ways in which correct code looks after alignment without a proof that the
// analysis could follow. Each one takes back a `possible` fault; none ever
// calls an address aligned.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_CONVENTIONS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_CONVENTIONS_H

#include "checks/model/pointer/Conversions.h"

namespace clang::embedded_align {

/// Whether a convention explains \p Fault, one of the \p Addresses of \p C.
bool followsConvention(const Misalignment &Fault, const Conversion &C,
                       ArrayRef<Address> Addresses, Model &M);

/// Two families of them, each for a `possible` fault at \p A.
bool followsConventionOfMemory(const Address &A, const Conversion &C,
                               ArrayRef<Address> Addresses, Model &M);
bool followsConventionOfBuffers(const Address &A, const Conversion &C,
                                Model &M);

} // namespace clang::embedded_align

#endif
