#include "checks/program/Claimant.h"
#include "checks/model/Types.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/program/ShardWriter.h"
#include "checks/wording/AddressNotes.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

Claim Claimant::draft(const Demand &Asked, std::string Subject,
                      std::string Outcome) {
  Claim What;
  What.Check = Check;
  What.Subject = std::move(Subject);
  What.Outcome = std::move(Outcome);
  What.Required = Log2(Asked.Required);
  What.Needed = Log2(Asked.Needed);
  What.As = Asked.usage();
  What.Home = M.get<Outside>().keyOf(
      Entity::in(cast<ValueDecl>(Owner), Entity::Itself));
  return What;
}

void Claimant::ofAddress(const Address &A, Claim What, const Note &Last,
                         ArrayRef<Site> Accesses) {
  if (!shapeOf(A).restsOnSuppliers(0, What.wanted()))
    return;
  auto &Names = M.get<Outside>();
  for (const Note &Step : stepNotes(A))
    What.Trail.push_back(Names.remarkAt(Step.Where, Step.Message));
  What.Trail.push_back(Names.remarkAt(Last.Where, Last.Message));
  if (Entity From = A.From->Supplier;
      From.isArgument() && From.Of == Owner.getCanonicalDecl())
    What.Only = argumentsFor(cast<FunctionDecl>(Owner), Accesses, M);
  M.get<ShardWriter>().addClaim(A, std::move(What), Last.Where);
}

void Claimant::ofParameter(const ParmVarDecl &Parameter, Claim What) {
  Origin From{Origin::Opaque, &Parameter};
  From.Supplier = Entity::heldBy(Parameter);
  ofAddress(Address(&From), std::move(What),
            {Parameter.getLocation(),
             "the alignment is required of " + supplierName(Parameter)},
            {});
}

void Claimant::ofDeclaration(const VarDecl &Variable) {
  llvm::Align Stated = declaredAlignment(Variable);
  if (Stated == 1 || !Declared.insert(Variable.getCanonicalDecl()).second)
    return;
  Claim What =
      draft({{}, {}, Stated, Stated},
            formatv("another file declares '{0}' with {1}-byte alignment",
                    Variable.getName(), Stated.value()),
            "its code relies on that");
  What.Trail.push_back(M.get<Outside>().remarkAt(
      Variable.getMostRecentDecl()->getLocation(), "declared here"));
  M.get<ShardWriter>().addClaim(Variable, std::move(What));
}

} // namespace clang::embedded_align
