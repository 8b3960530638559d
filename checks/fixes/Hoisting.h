// Finds where a part of an expression can be moved to a statement of its own.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_HOISTING_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_HOISTING_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

/// The statement that holds \p Part, if \p Part would do the same just before
/// it.
std::optional<Statement> hoistingPoint(Site Part, Code &Body);

} // namespace clang::embedded_align

#endif
