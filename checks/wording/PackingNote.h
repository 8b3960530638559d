// The note that shows where a struct is packed.

#ifndef EMBEDDED_ALIGN_CHECKS_WORDING_PACKINGNOTE_H
#define EMBEDDED_ALIGN_CHECKS_WORDING_PACKINGNOTE_H

#include "checks/finding/Finding.h"
#include "checks/model/lowering/Packing.h"

namespace clang::embedded_align {

/// How a message names \p Record: "'uart_regs'", by its tag or its typedef, or
/// "the struct".
std::string nameOf(const RecordDecl &Record);

/// "'uart_regs' is packed here, which lowers its alignment to 1", at the
/// attribute or pragma. Advice can follow after a semicolon.
Note packingNote(const Packing &Packed, Model &M);

} // namespace clang::embedded_align

#endif
