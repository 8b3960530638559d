// The fix that declares a buffer with the alignment that it is used with.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_ALIGNVARIABLES_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_ALIGNVARIABLES_H

#include "checks/finding/Finding.h"
#include "checks/policy/Verdict.h"

namespace clang::embedded_align {

/// Gives \p F the edits that align the variables behind \p Faults to
/// \p Required, if that mends every one of the faults. Returns whether they
/// are automatic; those that may do harm go on a note.
bool alignVariables(ArrayRef<Misalignment> Faults, llvm::Align Required,
                    Model &M, Finding &F);

/// How code for \p By asks for the alignment \p To of a variable.
std::string alignmentSpelling(llvm::Align To, Compiler By);

} // namespace clang::embedded_align

#endif
