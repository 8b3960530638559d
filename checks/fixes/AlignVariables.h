// The fix that declares a buffer with the alignment that it is used with.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_ALIGNVARIABLES_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_ALIGNVARIABLES_H

#include "checks/model/pointer/Verdict.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::embedded_align {

/// The edits that give the variables behind \p Faults \p Required. There are
/// none unless that mends every one of the faults.
SmallVector<FixItHint, 2> alignVariables(ArrayRef<Misalignment> Faults,
                                         llvm::Align Required,
                                         const ASTContext &Context);

} // namespace clang::embedded_align

#endif
