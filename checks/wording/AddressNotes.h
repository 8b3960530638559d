// Words what the address analysis found.

#ifndef EMBEDDED_ALIGN_CHECKS_WORDING_ADDRESSNOTES_H
#define EMBEDDED_ALIGN_CHECKS_WORDING_ADDRESSNOTES_H

#include "checks/finding/Finding.h"
#include "checks/model/Target.h"
#include "checks/model/pointer/PointerUses.h"
#include "checks/policy/Verdict.h"

namespace clang::embedded_align {

/// "'uint32_t *'", as the source would spell it.
std::string quoted(QualType Type, const ASTContext &Context);

/// "the address is 2 bytes past a multiple of 4", or what less is known.
/// \p Always says that no other address gets there.
std::string shortfall(const Address &A, llvm::Align Required, bool Always);

/// "Subject, but Shortfall; Outcome". There may be no outcome.
std::string sentence(StringRef Subject, StringRef Shortfall, StringRef Outcome);

/// "the load may fault on cortex-m0", or "faults" if that \p IsSure.
std::string consequence(StringRef Access, const Core &On, bool IsSure);

/// The same for the use of \p A that needs most.
std::string consequence(const Address &A, const Uses &Used, const Core &On,
                        bool IsSure);

/// Where the source shows \p From.
SourceLocation originPlace(const Origin &From, Model &M);

/// "'frame'", "the result of 'take'" or "this pointer".
std::string originText(const Origin &From);

/// The notes for the steps from the origin of \p A to where it is used.
SmallVector<Note> stepNotes(const Address &A);

/// Adds notes that lead from the origin of \p A to where it is used. The first
/// says how to give the origin \p Required, where that would do.
void addTrail(Finding &F, const Address &A, llvm::Align Required, Model &M);

/// "'packet.front'" or "the result of 'take'": as the option `Aligned` has it.
std::string supplierName(const ValueDecl &Supplier);

/// Says in \p F what has to hold for \p A to be as \p Asked.
void stateAssumption(Finding &F, const Address &A, const Demand &Asked,
                     unsigned Accesses);

/// Says in \p F that \p Subject is taken to be in some \p State. Findings on
/// one ground share their first note and their remedy, which are at \p About.
void noteAssumption(Finding &F, const Decl *About, StringRef Subject,
                    StringRef State);

/// Says in \p F that its \p Accesses are left to a core that allows them.
void assumeTolerance(Finding &F, const Core &On, unsigned Accesses);

/// Says in \p F that the volatile access \p At, to \p A, is to no device.
void assumeRam(Finding &F, const Address &A, Site At);

} // namespace clang::embedded_align

#endif
