#include "checks/RequiredAlignmentCheck.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/model/Promises.h"
#include "checks/model/Types.h"
#include "checks/model/address/Trail.h"
#include "checks/model/pointer/Requirements.h"
#include "checks/program/Claimant.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/Remedies.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

ArrayRef<const Expr *>
RequiredAlignmentCheck::candidatesIn(const Decl &Owner) const {
  return model().about<Supplies>(Owner).Values;
}

/// Who requires the alignment, and what comes of its lack.
static std::pair<std::string, std::string> describe(const Requirement &Needs) {
  uint64_t Bytes = Needs.Alignment.value();
  if (Needs.Is == Requirement::Promised)
    return {formatv("{0} is promised to be aligned to {1} bytes",
                    supplierName(*Needs.Of), Bytes),
            "its uses rely on that"};
  return {formatv("'{0}' needs {1}-byte alignment for '{2}'",
                  cast<NamedDecl>(Needs.Of->getDeclContext())->getDeclName(),
                  Bytes, Needs.Of->getName()),
          Needs.Is == Requirement::Asserted ? "it asserts that alignment"
                                            : "it refuses any other address"};
}

/// Most integers that are masked or divided are no addresses, and following
/// their paths is costly.
static bool mayBeTestedAddress(const ParmVarDecl &Parameter, Model &M) {
  QualType Type = Parameter.getType();
  if (!Type->isIntegerType() || !canHoldAddress(Type, M.context()))
    return Type->isPointerType();
  const Decl &Owner = *cast<Decl>(Parameter.getDeclContext());
  return any_of(M.get<Code>().referencesTo(Owner, Parameter),
                [&](const Stmt *S) {
                  do
                    S = M.get<Code>().parentOf(Owner, *S);
                  while (isa_and_nonnull<ParenExpr, CastExpr>(S));
                  const auto *Test = dyn_cast_or_null<BinaryOperator>(S);
                  Expr::EvalResult Low;
                  return Test && !Test->containsErrors() &&
                         (Test->getOpcode() == BO_Rem ||
                          (Test->getOpcode() == BO_And &&
                           Test->getRHS()->EvaluateAsInt(Low, M.context()) &&
                           Low.Val.getInt().isMask()));
                });
}

static Claim claimOf(const Requirement &Needs, Site At, Claimant &Out) {
  auto [Who, Outcome] = describe(Needs);
  Claim What =
      Out.draft({At, {}, Needs.Alignment, Needs.Alignment}, Who, Outcome);
  What.IsSure = true;
  return What;
}

static AddressSet addressesOf(Site Value, const Requirement &Needs,
                              AddressAnalysis &Addresses,
                              AddressAnalysis::Interest Matters) {
  return Needs.IsStore ? Addresses.storedBy(Value, Matters)
                       : Addresses.asPointer(Value, Matters);
}

void RequiredAlignmentCheck::claimIn(const Decl &Owner, Claimant &Out) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
    for (const ParmVarDecl *Parameter : Function->parameters()) {
      Requirement Needs{Requirement::Promised, Parameter,
                        model().get<Promises>().of(*Parameter)};
      // The callers have a promise from the prototype or the option, unless
      // only the definition makes it.
      if (!Parameter->hasAttr<AlignValueAttr>())
        Needs.Alignment = llvm::Align(1);
      if (mayBeTestedAddress(*Parameter, model()))
        if (const Requirement &Tested =
                model().about<TestedParameter>(*Parameter).Needs;
            Tested.Alignment > Needs.Alignment)
          Needs = Tested;
      if (Needs.Alignment > 1)
        Out.ofParameter(*Parameter, claimOf(Needs, {&Owner, nullptr}, Out));
    }
  const Supplies &Own = model().about<Supplies>(Owner);
  for (const Expr *Value : Own.Values)
    if (const Requirement &Needs = Own.Required.find(Value)->second;
        Needs.Is == Requirement::Promised)
      for (const Address &A : addressesOf(
               {&Owner, Value}, Needs, model().get<LocalAddresses>(), nullptr))
        if (A.alignment() < Needs.Alignment)
          Out.ofAddress(A, claimOf(Needs, {&Owner, Value}, Out),
                        {Value->getExprLoc(), "handed over here"},
                        Site{&Owner, Value});

  for (auto [S, Parent] : model().get<Code>().statementsOf(Owner)) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Variable && Variable->hasExternalStorage() &&
        !Variable->hasDefinition())
      Out.ofDeclaration(*Variable);
  }
}

void RequiredAlignmentCheck::inspect(Site Value) {
  const Requirement &Needs =
      model().about<Supplies>(*Value.Owner).Required.find(Value.E)->second;
  Demand Asked{Value, {}, Needs.Alignment, Needs.Alignment};
  auto &Addresses = model().get<AddressAnalysis>();
  Verdict Found = judge(
      [&](AddressAnalysis::Interest Matters) {
        return addressesOf(Value, Needs, Addresses, Matters);
      },
      Asked, model());
  auto [Who, Outcome] = describe(Needs);
  // Through a wrapper, each buffer has a finding where it is first handed on.
  for (const Misalignment &Fault : Found.Faults) {
    const auto &[At, Is] = Fault;
    // A function that tells a tag from an address refuses neither.
    if (Needs.Is == Requirement::Rejected && isNoAddress(At, Asked))
      continue;
    const Expr *Named =
        Is == Certainty::Assumed ? Value.E : namedAt(At, Value.E);
    Finding F{Named->IgnoreParenCasts()->getExprLoc(), Is,
              sentence(Who,
                       shortfall(At, Needs.Alignment,
                                 Found.AlwaysFaults || Named != Value.E),
                       Outcome)};
    addTrail(F, At, Needs.Alignment, model());
    adviseAligning(F, Fault, Needs.Alignment, Harm::Stops, model());
    if (Named != Value.E)
      F.Notes.push_back({Value.E->getExprLoc(), "handed over here"});
    F.Notes.push_back(
        {Needs.Of->getLocation(),
         formatv("the alignment is required of {0}", supplierName(*Needs.Of))});
    if (Is == Certainty::Assumed)
      stateAssumption(F, At, Asked, 1);
    else
      alignVariables(Fault, Needs.Alignment, model(), F);
    report(F);
  }
}

} // namespace clang::embedded_align
