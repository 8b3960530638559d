#include "checks/PointerCastCheck.h"
#include "checks/base/PointerMatchers.h"
#include "checks/fixes/AlignVariables.h"
#include "checks/fixes/UnalignedCast.h"
#include "checks/model/Types.h"
#include "checks/model/address/AddressTests.h"
#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/program/Claimant.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang::ast_matchers;

namespace clang::embedded_align {

StatementMatcher PointerCastCheck::selector() const {
  return convertsPointer();
}

static std::string describe(const Conversion &C, const ASTContext &Context) {
  const Expr *E = C.At.E;
  if (isa<CXXNewExpr>(E))
    return "placement new of " + quoted(C.Asked.Type, Context);
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(E))
    return "cast to " + quoted(Cast->getTypeAsWritten(), Context);
  return (C.Operand == E && isa<CastExpr>(E) ? "union member of type "
                                             : "conversion to ") +
         quoted(E->getType(), Context);
}

/// Whether the access is sure to be emitted whole. A compiler that sees the
/// misalignment splits it, and one that knows the contents folds it away.
static bool isEmittedWhole(const Conversion &C, Model &M) {
  const auto *Variable =
      dyn_cast_or_null<VarDecl>(C.Faults.front().At.From->Decl);
  return M.settings().BuiltWith == Compiler::Clang &&
         C.Faults.front().Is == Certainty::Certain && C.AlwaysFaults &&
         assumedAlignment(*C.At.E, M.context()).alignment() >=
             C.Asked.Required &&
         (C.Asked.Type.isVolatileQualified() ||
          C.Faults.front().At.From->Is == Origin::Pointer ||
          (Variable && Variable->isExternallyVisible() &&
           !Variable->getType().isConstant(M.context())));
}

/// A conversion to a pointer's type is held to what any use of that type needs.
/// Where `ldr` takes any address, its real uses can need more.
static void claimBeyondType(const ParmVarDecl &Parameter, Model &M,
                            Claimant &Out) {
  QualType Type = Parameter.getType()->getPointeeType();
  const auto &Function = *cast<FunctionDecl>(Parameter.getDeclContext());
  ArrayRef<const Expr *> Names =
      M.get<Code>().referencesTo(Function, Parameter);
  if (Type.isNull() || !Type->isScalarType() || Names.empty())
    return;
  auto &Follower = M.get<PointerUses>();
  llvm::Align Typed = alignmentOf(Type, M.context()),
              Held = Follower.ofEscape(Type, {&Function, Names.front()}).Needed;
  if (Held >= Typed)
    return;
  Uses Used = Follower.of(Parameter);
  llvm::Align Needed = std::min(Used.Needed, Typed);
  if (Needed <= Held || M.get<AddressTests>().areIn(Function, false))
    return;
  Claim What = Out.draft(
      {{&Function, Names.front()}, Type, Needed, Needed, Used.IsWalked},
      llvm::formatv("'{0}' needs {1}-byte alignment for '{2}'",
                    Function.getDeclName(), Needed.value(),
                    Parameter.getName()),
      consequence(Address(nullptr), Used, M.get<Target>().coreOf(&Function),
                  /*IsSure=*/false));
  What.IsBeyondType = true;
  Out.ofParameter(Parameter, std::move(What));
}

void PointerCastCheck::claimIn(const Decl &Owner, Claimant &Out) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
    for (const ParmVarDecl *Parameter : Function->parameters())
      claimBeyondType(*Parameter, model(), Out);
  for (const Expr *E : candidatesIn(Owner)) {
    std::unique_ptr<Conversion> C =
        model().get<ConversionFaults>().examine({&Owner, E}, /*IsLocal=*/true);
    if (!C)
      continue;
    Demand Asked = C->Asked;
    Asked.Required = std::min(Asked.Required, C->Used.Trusted);
    Asked.Needed = std::min(Asked.Required, C->Used.Needed);
    for (const Misalignment &Fault : C->Faults) {
      if (!bindsSuppliers(Fault.At, Asked, model()))
        continue;
      Claim What =
          Out.draft(Asked,
                    llvm::formatv("{0} in '{1}' needs {2}-byte alignment",
                                  describe(*C, model().context()),
                                  cast<NamedDecl>(Owner).getDeclName(),
                                  Asked.Required.value()),
                    consequence(Address(nullptr), C->Used,
                                model().get<Target>().coreOf(&Owner),
                                /*IsSure=*/false));
      What.Remedy = remedyAtCast(C->At, Asked).Action;
      SmallVector<Site> Accesses;
      for (const Uses::Spot &Place : C->Used.Places) {
        Accesses.push_back(Place.Pointer.Owner == &Owner ? Place.Pointer
                                                         : C->At);
        What.IsSure |= Place.IsAccess;
      }
      Out.ofAddress(
          Fault.At, std::move(What),
          {E->getBeginLoc(), describe(*C, model().context()) + " here"},
          Accesses);
    }
  }
}

void PointerCastCheck::inspect(Site Operation) {
  const Conversion *Found = model().get<ConversionFaults>().at(Operation);
  if (!Found)
    return;
  // A packed member is reported where its address is taken.
  Conversion C = *Found;
  llvm::erase_if(C.Faults,
                 [](const Misalignment &F) { return F.packedMember(); });
  if (C.Faults.empty())
    return;

  ASTContext &Context = model().context();
  const auto &[At, Is] = C.Faults.front();
  llvm::Align Required = C.Asked.Required;
  const Core &On = model().get<Target>().coreOf(Operation.Owner);
  Finding F{
      Operation.E->getBeginLoc(), Is,
      llvm::formatv("{0} needs {1}-byte alignment, but {2}; {3}",
                    describe(C, Context), Required.value(),
                    shortfall(At, Required, C.AlwaysFaults),
                    consequence(At, C.Used, On, isEmittedWhole(C, model())))};
  addTrail(F, At, Required, model());
  adviseAligning(
      F, C.Faults.front(), Required,
      harmOf(At, C.Used.Needed, C.Asked.Type.isVolatileQualified(), On),
      model());
  if (Is == Certainty::Assumed) {
    if (C.isTolerated(At))
      assumeTolerance(F, model().get<Target>().coreOf(Operation.Owner),
                      C.Used.Count);
    else
      stateAssumption(F, At, C.Asked, C.Used.Count);
    return report(F);
  }

  if (!alignVariables(Found->Faults, Required, model(), F) &&
      !castToUnaligned(*Found, model(), F) && !isa<CXXNewExpr>(Operation.E))
    F.Notes.push_back(
        {F.Where, At.WasVolatile || C.Asked.Type.isVolatileQualified()
                      ? "align the address, or access it one byte at a time"
                      : "align the address, or copy the bytes with 'memcpy'"});
  if (!isa<CXXNewExpr>(Operation.E))
    adviseAccessing(F, At, C.Asked, remedyAtCast(Operation, C.Asked), model());
  report(F);
}

} // namespace clang::embedded_align
