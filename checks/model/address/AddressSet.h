// Keeps sets of addresses small, and their growth finite.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESSSET_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESSSET_H

#include "checks/model/address/Address.h"

namespace clang::embedded_align {

/// Makes \p Set cover \p New, and returns whether that changed it. Addresses
/// stay apart while their origins or their remainders modulo 8 differ.
bool include(AddressSet &Set, const Address &New);

/// Whether a member of a set has changed. Members never move within their set.
bool hasWidened(const Address &Was, const Address &Now);

/// \p Set with one address for each origin, or one in all.
AddressSet collapse(const AddressSet &Set, bool KeepOrigins);

} // namespace clang::embedded_align

#endif
