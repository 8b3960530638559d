// Holds one file's addresses to what the code of other files needs of them.

#ifndef EMBEDDED_ALIGN_CHECKS_PROGRAM_SUPPLIERS_H
#define EMBEDDED_ALIGN_CHECKS_PROGRAM_SUPPLIERS_H

#include "checks/finding/Finding.h"
#include "checks/model/Model.h"

namespace clang::embedded_align {

struct Address;
struct Claim;

/// \p A as it is by the time of the access that \p What speaks of.
Address atAccess(Address A, const Claim &What);

/// Gives \p Report each finding, with the name of the check that it is for.
void findAtSuppliers(
    Model &M,
    llvm::function_ref<void(const std::string &, const Finding &)> Report);

} // namespace clang::embedded_align

#endif
