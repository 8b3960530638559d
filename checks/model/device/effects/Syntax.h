// Questions about the text of register accesses. They cost far less than the
// address analysis, and are asked of nearly every write in a driver.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_SYNTAX_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_SYNTAX_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

/// The bits of \p E, if it is an integer constant.
std::optional<uint64_t> constantBits(const Expr &E, const ASTContext &Context);

/// Whether \p A and \p B are the same expression, but for casts round them.
bool areWrittenAlike(const Expr &A, const Expr &B, const ASTContext &Context);

} // namespace clang::embedded_align

#endif
