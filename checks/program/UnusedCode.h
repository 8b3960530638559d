// Firmware is built with whole vendor libraries, of which the linker keeps a
// few functions. A fault in the others cannot happen in this program.

#ifndef EMBEDDED_ALIGN_CHECKS_PROGRAM_UNUSEDCODE_H
#define EMBEDDED_ALIGN_CHECKS_PROGRAM_UNUSEDCODE_H

#include "checks/finding/Finding.h"
#include "checks/model/Model.h"

namespace clang::embedded_align {

/// Makes \p F `assumed` if it lies in a function that the program does not use,
/// unless it is certain to fault.
void holdBackIfUnused(Finding &F, Model &M);

} // namespace clang::embedded_align

#endif
