// Reads how a flag is cleared from the English of its description. Most vendors
// say it there, and leave `modifiedWriteValues` out.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_SVDDESCRIPTION_H
#define EMBEDDED_ALIGN_CHECKS_SVD_SVDDESCRIPTION_H

#include "checks/svd/RegisterTraits.h"

namespace clang::embedded_align {

/// The effect that \p Description gives to a write to the field \p Name itself.
/// Nothing if it speaks of other bits, or gives more than one.
std::optional<WriteEffect> effectInProse(StringRef Description, StringRef Name);

} // namespace clang::embedded_align

#endif
