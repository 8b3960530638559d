// The steps by which a value is traced into a local variable and out of it.
// They go by the text, and so cost far less than the address analysis.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOCALS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOCALS_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

/// The statement around \p E and its parentheses.
const Stmt *userOf(Site E, Code &Body);

/// The load, store or update of the variable that \p Name names. Nothing if it
/// is used in another way, as when its address is taken.
std::optional<Access> accessByName(Site Name, Code &Body);

/// The assignment whose left side is \p Name, or null.
const BinaryOperator *assignmentTo(Site Name, Code &Body);

/// The last assignment to the variable that \p Name names which ends before
/// \p Name, or null.
const BinaryOperator *assignmentBefore(Site Name, Code &Body);

/// The function's own variable that \p Parent assigns to, or declares with the
/// initialiser \p Child. Null if there is none.
const VarDecl *localSetBy(const Stmt *Parent, const Stmt *Child);

} // namespace clang::embedded_align

#endif
