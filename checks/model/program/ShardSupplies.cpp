// The addresses and numbers that a file hands over.

#include "checks/model/Types.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/pointer/Tags.h"
#include "checks/model/program/ShardWriter.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// The values of \p Parameter with which one of \p Accesses runs, if that is
/// not all of them.
static std::optional<ArgumentRange> rangeOf(const ParmVarDecl &Parameter,
                                            ArrayRef<Site> Accesses, Model &M) {
  std::optional<llvm::ConstantRange> All;
  for (Site At : Accesses) {
    std::optional<llvm::ConstantRange> Own =
        M.get<LocalAddresses>().rangeAt(Parameter, *At.E);
    if (!Own)
      return std::nullopt;
    All = All ? All->unionWith(*Own) : *Own;
  }
  if (!All || All->isFullSet())
    return std::nullopt;
  return ArgumentRange{
      Entity::heldBy(Parameter).Slot, uint8_t(All->getBitWidth()),
      All->getLower().getZExtValue(), (All->getUpper() - 1).getZExtValue()};
}

std::vector<ArgumentRange> argumentsFor(const FunctionDecl &Function,
                                        ArrayRef<Site> Places, Model &M) {
  std::vector<ArgumentRange> All;
  for (const ParmVarDecl *Parameter : Function.parameters())
    if (Parameter->getType()->isIntegralOrEnumerationType())
      if (std::optional<ArgumentRange> Only = rangeOf(*Parameter, Places, M))
        All.push_back(*Only);
  return All;
}

void ShardWriter::addSupply(const Decl &Owner, const Handover &H, Key Site,
                            Source From) {
  auto &Names = M.get<Outside>();
  Supply S;
  S.To = Names.keyOf(H.To);
  S.Site = Site;
  S.From = From;
  if (From.Is == Source::Held && H.To.isArgument()) {
    Discriminant Under = discriminantAround({&Owner, H.Value}, M);
    S.IsDiscriminated =
        Under != Discriminant::None && H.Value->getType()->isVoidPointerType();
    // Ranges take a search of the paths, so only a choice of mode gets them.
    if (Under == Discriminant::Tag && slotOf(From.Of) < Entity::Itself &&
        isa<FunctionDecl>(Owner))
      S.Only = argumentsFor(cast<FunctionDecl>(Owner), {{&Owner, H.Value}}, M);
  }
  if (H.To.isArgument())
    S.Call = callAt(H.Operation);
  else if (H.Root && isa<FieldDecl>(H.To.Of))
    S.Holder = Names.keyOf(Entity::in(*H.Root, Entity::Itself));
  else if (H.isStore() && isa<FieldDecl>(H.To.Of))
    S.Holder = Names.keyOf(M.get<LocalAddresses>()
                               .trace(accessAt({&Owner, H.Operation})->object())
                               .Base);
  Remark At = Names.remarkAt(H.subject()->getExprLoc());
  S.Name = wordFor(H.To.Of->getNameAsString());
  S.File = wordFor(At.File);
  S.Line = At.Line;
  S.Column = At.Column;
  Out.Supplies.push_back(S);
}

void ShardWriter::addPointer(const Decl &Owner, const Handover &H, Key Site) {
  auto &Addresses = M.get<LocalAddresses>();
  auto Plain = [](const Address &) { return false; };
  AddressSet All = H.isStore()
                       ? Addresses.storedBy({&Owner, H.Operation}, Plain)
                       : Addresses.of({&Owner, H.Value}, Plain);
  for (const Address &A : All)
    addSupply(Owner, H, Site, sourceOf(A));
  if (All.empty() && H.To.isArgument())
    addSupply(Owner, H, Site, {Source::Null});
}

/// An integer matters as a device's address, or as an offset that is an
/// argument. A field may be read off the wire, whatever is stored in it.
void ShardWriter::addInteger(const Decl &Owner, const Handover &H, Key Site) {
  constexpr int64_t LeastAddress = 0x10000;
  auto &Names = M.get<Outside>();
  Trace Given;
  if (H.Value)
    Given = M.get<LocalAddresses>().trace({&Owner, H.Value});
  bool IsWide = canHoldAddress(H.subject()->getType(), M.context());
  Source From;
  From.IsExact = true;
  From.Stride = Log2(Displacement().Stride);
  if (Given.Value) {
    From.Is = IsWide && *Given.Value >= LeastAddress ? Source::Constant
                                                     : Source::Other;
    From.Offset = *Given.Value;
    From.One = *Given.Value;
    From.Zero = ~From.One;
  } else if (Given.IsBase && (IsWide || Given.Base.isArgument())) {
    From.Is = Source::Held;
    From.Of = Names.keyOf(Given.Base);
  } else {
    From.Zero = Given.Alignment.value() - 1;
  }
  bool Tells = H.To.isArgument()
                   ? From.Is == Source::Held || From.Zero || From.One
                   : IsWide && From.Is != Source::Other;
  if (Tells)
    addSupply(Owner, H, Site, From);
  if (H.To.isArgument() ? !Tells : IsWide)
    Opened.insert(Names.keyOf(H.To));
}

} // namespace clang::embedded_align
