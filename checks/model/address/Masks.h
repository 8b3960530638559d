// Reads from an address's trail how it was rounded.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_MASKS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_MASKS_H

#include "checks/model/address/Address.h"

namespace clang::embedded_align {

/// The first mask that \p A went through, or null.
const Step *firstMask(const Address &A);

/// Whether \p Mask is the second half of rounding up, which skips bytes that
/// were set aside for it.
bool roundsUp(const Step &Mask);

/// \p A as it was before \p Mask.
Address before(const Step &Mask, Address A);

} // namespace clang::embedded_align

#endif
