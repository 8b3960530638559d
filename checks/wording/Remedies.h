// Says what to change to end a finding, and what comes of leaving it. Findings
// that one change would end must get the same words and place: reports group
// them by those.

#ifndef EMBEDDED_ALIGN_CHECKS_WORDING_REMEDIES_H
#define EMBEDDED_ALIGN_CHECKS_WORDING_REMEDIES_H

#include "checks/finding/Finding.h"
#include "checks/model/Target.h"
#include "checks/policy/Verdict.h"

namespace clang::embedded_align {

/// The harm of a misaligned access that \p On does not allow.
Harm harmOn(const Core &On);

/// The harm of accesses at \p A, which need the alignment \p Needed.
Harm harmOf(const Address &A, llvm::Align Needed, bool IsVolatile,
            const Core &On);

/// "in 'f', ACTION" at \p Operation. If the body of one of the user's macros
/// spells \p Operation, the remedy is for that macro, and serves all its uses.
Remedy remedyAt(Site Operation, StringRef Action);

/// "declare 'frame' with" and "'aligned(4)'", at \p Where.
Remedy remedyByAttribute(SourceLocation Where, StringRef Name, llvm::Align To,
                         Model &M);

/// Advises \p F to align what the address of \p Fault comes from.
void adviseAligning(Finding &F, const Misalignment &Fault, llvm::Align Required,
                    Harm Does, Model &M);

/// How to make the conversion \p Cast fit for any address.
Remedy remedyAtCast(Site Cast, const Demand &Asked);

/// Adds to the advice of adviseAligning that the code can be made fit for the
/// address instead, as \p AtCast does. That comes first, unless declaring an
/// object's alignment is all it takes.
void adviseAccessing(Finding &F, const Address &A, const Demand &Asked,
                     Remedy AtCast, Model &M);

} // namespace clang::embedded_align

#endif
