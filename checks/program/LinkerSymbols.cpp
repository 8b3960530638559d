#include "checks/program/LinkerSymbols.h"
#include "checks/model/Types.h"
#include "checks/model/UsedCode.h"
#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/model/program/Placement.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::embedded_align {

static bool isMisplaced(const VarDecl &Variable, Model &M) {
  std::optional<uint64_t> At =
      Variable.hasDefinition() ? std::nullopt : linkedAddress(Variable, M);
  return At && !isAligned(declaredAlignment(Variable), *At);
}

static std::optional<Finding> inspect(const Access &Use, Model &M) {
  llvm::Align Required =
      std::min(alignmentOf(Use.Object->getType(), M.context()),
               assumedAlignment(*Use.Object, M.context()).alignment());
  auto IsFault = [&](const Address &A) {
    return A.isMisaligned(Required) && A.Claimed < Required &&
           linkedOrigin(A, M) && isMisplaced(*cast<VarDecl>(A.From->Decl), M);
  };
  AddressSet All = M.get<AddressAnalysis>().of(Use.object(), IsFault);
  const Address *A = llvm::find_if(All, IsFault);
  if (A == All.end())
    return std::nullopt;
  const Core &On = M.get<Target>().coreOf(Use.Operation.Owner);
  Finding F{
      Use.Object->getExprLoc(),
      A->IsDoubtful ? Certainty::Possible : Certainty::Certain,
      sentence(llvm::formatv("access through '{0}' needs {1}-byte alignment",
                             A->From->Decl->getDeclName(), Required.value())
                   .str(),
               shortfall(*A, Required, llvm::all_of(All, IsFault)),
               On.IsStrict
                   ? consequence("the access", On, /*IsSure=*/false)
                   : "the compiler may rely on that alignment on " + On.Name)};
  addTrail(F, *A, Required, M);
  adviseAligning(F, {*A, F.Is}, Required,
                 On.IsStrict ? harmOn(On) : Harm::Latent, M);
  return F;
}

void findAtLinkerSymbols(
    Model &M,
    llvm::function_ref<void(const std::string &, const Finding &)> Report) {
  const OwnerSet &Owners = M.get<UsedCode>().all();
  auto NamesOne = [&](const Statement &Next) {
    const auto *Name = dyn_cast<DeclRefExpr>(Next.S);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Variable && isMisplaced(*Variable, M);
  };
  if (llvm::none_of(Owners, [&](const Decl *Owner) {
        return llvm::any_of(M.get<Code>().statementsOf(*Owner), NamesOne);
      }))
    return;
  for (const Decl *Owner : Owners)
    for (const Expr *Operation : M.get<Code>().operationsOf(*Owner))
      if (std::optional<Access> Use = accessAt({Owner, Operation}))
        if (std::optional<Finding> Found = inspect(*Use, M))
          Report("embedded-align-required-alignment", *Found);
}

} // namespace clang::embedded_align
