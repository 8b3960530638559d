// Finds the accesses through a symbol that the linker script has put where its
// declared type cannot be. They need no cast, so no other check sees them.

#ifndef EMBEDDED_ALIGN_CHECKS_PROGRAM_LINKERSYMBOLS_H
#define EMBEDDED_ALIGN_CHECKS_PROGRAM_LINKERSYMBOLS_H

#include "checks/finding/Finding.h"
#include "checks/model/Model.h"

namespace clang::embedded_align {

/// \p Report also gets the name of the check that the finding belongs to.
void findAtLinkerSymbols(
    Model &M,
    llvm::function_ref<void(const std::string &, const Finding &)> Report);

} // namespace clang::embedded_align

#endif
