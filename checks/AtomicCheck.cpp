#include "checks/AtomicCheck.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/model/pointer/AtomicOperation.h"
#include "checks/program/Claimant.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/PackingNote.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang::ast_matchers;

namespace clang::embedded_align {
namespace {

AST_MATCHER(Expr, isAtomicOperation) {
  return atomicOperationAt({nullptr, &Node}).has_value();
}

} // namespace

StatementMatcher AtomicCheck::selector() const {
  return expr(isAtomicOperation());
}

static std::string describe(const AtomicOperation &Atomic, llvm::Align Required,
                            const ASTContext &Context) {
  return llvm::formatv("atomic operation on {0} needs {1}-byte alignment",
                       quoted(Atomic.Type.getUnqualifiedType(), Context),
                       Required.value());
}

void AtomicCheck::claimIn(const Decl &Owner, Claimant &Out) {
  const ASTContext &Context = model().context();
  for (const Expr *E : candidatesIn(Owner)) {
    std::optional<AtomicOperation> Atomic = atomicOperationAt({&Owner, E});
    if (!Atomic)
      continue;
    llvm::Align Required = atomicAlignment(Atomic->Type, Context);
    Demand Asked{{&Owner, Atomic->Operand}, Atomic->Type, Required, Required};
    Asked.IsLocal = true;
    Claim What =
        Out.draft(Asked, describe(*Atomic, Required, Context),
                  consequence("it", model().get<Target>().coreOf(&Owner),
                              /*IsSure=*/false));
    What.IsSure = true;
    for (const Misalignment &Fault : judge(Asked, model()).Faults)
      Out.ofAddress(Fault.At, What,
                    {E->getExprLoc(), "accessed atomically here"}, Asked.At);
  }
}

void AtomicCheck::inspect(Site Operation) {
  ASTContext &Context = model().context();
  AtomicOperation Atomic = *atomicOperationAt(Operation);
  llvm::Align Required = atomicAlignment(Atomic.Type, Context);
  if (Required == 1)
    return;
  // An exclusive access needs its alignment even where ordinary ones do not.
  Demand Asked{Operation.at(Atomic.Operand), Atomic.Type, Required, Required};
  auto [Faults, AlwaysFaults] = judge(Asked, model());
  if (Faults.empty())
    return;

  const auto &[At, Is] = Faults.front();
  const Core &On = model().get<Target>().coreOf(Operation.Owner);
  AssumedAlignment Assumed = assumedAlignment(*Atomic.Operand, Context);
  std::string Effect = consequence("it", On, /*IsSure=*/false);
  if (Atomic.HasFallback && Assumed.alignment() < Required) {
    if (model().settings().BuiltWith == Compiler::Clang)
      Effect =
          "Clang makes it a call to the generic atomic library on " + On.Name;
    else if (model().settings().BuiltWith == Compiler::Any)
      Effect = "Clang makes it a library call, and with GCC " + Effect;
  }
  Finding F{Operation.E->getExprLoc(), Is,
            llvm::formatv("{0}, but {1}; {2}",
                          describe(Atomic, Required, Context),
                          shortfall(At, Required, AlwaysFaults), Effect)};
  if (const Step *Member = Faults.front().packedMember())
    if (std::optional<Packing> Packed =
            assumedAlignment(*Member->E, Context).PackedBy)
      F.Notes.push_back(packingNote(*Packed, model()));
  addTrail(F, At, Required, model());
  adviseAligning(F, Faults.front(), Required, harmOn(On), model());
  if (Is == Certainty::Assumed)
    stateAssumption(F, At, Asked, 1);
  else
    alignVariables(Faults, Required, model(), F);
  report(F);
}

} // namespace clang::embedded_align
