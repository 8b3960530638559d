#include "checks/PackedMemberAddressCheck.h"
#include "checks/base/PointerMatchers.h"
#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/policy/PackedEscapes.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/PackingNote.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang::ast_matchers;

namespace clang::embedded_align {

StatementMatcher PackedMemberAddressCheck::selector() const {
  return anyOf(memberExpr(member(fieldDecl())), declRefExpr(to(bindingDecl())),
               convertsPointer());
}

void PackedMemberAddressCheck::inspect(Site Operation) {
  ASTContext &Context = model().context();
  for (const PackedEscape &Escape : packedEscapesAt(Operation, model())) {
    const auto &[At, Is] = Escape.Fault;
    llvm::Align Required = Escape.Asked.Required;
    const Core &On = model().get<Target>().coreOf(Operation.Owner);
    Finding F{
        Escape.Member->getExprLoc(), Is,
        llvm::formatv("packed member '{0}' is used as a plain {1}, which "
                      "needs {2}-byte alignment, but {3}; {4}",
                      Escape.field().getName(),
                      quoted(Escape.Asked.Type.getUnqualifiedType(), Context),
                      Required.value(),
                      shortfall(At, Required, Escape.AlwaysFaults),
                      consequence(At, Escape.Used, On, /*IsSure=*/false))};
    F.Does = harmOf(At, Escape.Used.Needed, /*IsVolatile=*/false, On);
    F.IsConcrete = true;
    F.Remedies = {{Escape.field().getLocation(),
                   "work on an aligned copy of the packed member " +
                       supplierName(Escape.field())}};
    if (std::optional<Packing> Packed =
            assumedAlignment(*Escape.Member, Context).PackedBy) {
      F.Notes.push_back(packingNote(*Packed, model()));
      F.Notes.back().Message += "; align the member, or work on a copy of it";
      F.Remedies.push_back(
          {F.Notes.back().Where,
           llvm::formatv("unpack {0}, or work on aligned copies of its members",
                         nameOf(Packed->record()))});
    }
    addTrail(F, At, Required, model());
    if (Escape.Widened)
      F.Notes.push_back({Escape.Widened->getBeginLoc(),
                         "converted to the more aligned type here"});
    if (Is == Certainty::Assumed)
      stateAssumption(F, At, Escape.Asked, Escape.Used.Count);
    report(F);
  }
}

} // namespace clang::embedded_align
