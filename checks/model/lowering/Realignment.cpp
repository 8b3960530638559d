#include "checks/model/lowering/Realignment.h"
#include "checks/model/Target.h"
#include "checks/model/address/AddressAnalysis.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "llvm/ADT/SetVector.h"

using namespace clang::ast_matchers;
using llvm::Align;

namespace clang::embedded_align {

Align Realignments::alignmentFor(QualType Type) const {
  Type = M.context().getBaseElementType(Type).getCanonicalType();
  if (!hasLayout(Type))
    return Align(1);
  return std::min(M.context().getTypeAlignInChars(Type).getAsAlign(),
                  Align(M.get<Target>().core().WordBytes));
}

void Realignments::collectUses() {
  ASTContext &Context = M.context();
  auto &Out = AllUses.emplace();
  auto Definitions =
      decl(anyOf(recordDecl(isDefinition()), functionDecl(isDefinition()),
                 varDecl(hasGlobalStorage(), hasInitializer(expr()))));
  for (const BoundNodes &Match : match(Definitions.bind("decl"), Context)) {
    const auto *Found = Match.getNodeAs<Decl>("decl");
    if (Found->isTemplated() || Found->isInvalidDecl())
      continue;
    const auto *Record = dyn_cast<RecordDecl>(Found);
    if (!Record) {
      for (const Expr *E : M.get<Code>().operationsOf(*Found))
        if (isa<CastExpr, CXXNewExpr>(E) && !accessAt({Found, E}))
          Out[recordIn(objectType(*E))].Conversions.push_back({Found, E});
      continue;
    }
    for (const FieldDecl *Field : Record->fields())
      Out[recordIn(Field->getType())].Holders.push_back(
          {Record, Context.getFieldOffset(Field) / 8, packsMember(*Field)});
    // A base class has more rules for its place than are worth checking.
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Out[recordIn(Base.getType())].Holders.push_back({Record, 0, true});
  }
}

/// Whether the address is aligned, or is a base address that nothing is known
/// of. Bytes in a buffer could be anywhere.
bool Realignments::convertsAligned(Site Conversion, Align To) {
  return llvm::all_of(
      M.get<AddressAnalysis>().of(Conversion), [&](const Address &At) {
        bool IsBaseAddress =
            llvm::is_contained({Origin::Opaque, Origin::Number}, At.From->Is);
        return At.alignment() >= To ||
               (IsBaseAddress && At.IsExact && isAligned(To, At.Offset));
      });
}

bool Realignments::canRaise(const RecordDecl &Record, Align To) {
  if (!AllUses)
    collectUses();
  llvm::SmallSetVector<const RecordDecl *, 4> Raised;
  Raised.insert(&Record);
  for (size_t I = 0; I < Raised.size(); ++I) {
    const ASTRecordLayout &Layout = M.context().getASTRecordLayout(Raised[I]);
    if (Layout.getAlignment().getAsAlign() >= To)
      continue;
    if (!isAligned(To, Layout.getSize().getQuantity()))
      return false;
    const Uses &Used = (*AllUses)[Raised[I]];
    for (const Holder &Outer : Used.Holders) {
      if (Outer.IsPacked || !isAligned(To, Outer.Offset))
        return false;
      Raised.insert(Outer.Record);
    }
    for (Site Conversion : Used.Conversions)
      if (!convertsAligned(Conversion, To))
        return false;
  }
  return true;
}

Realignment Realignments::plan(const RecordDecl &Record) {
  if (auto Known = Plans.find(&Record); Known != Plans.end())
    return Known->second;
  Align To(1);
  for (const FieldDecl *Field : Record.fields())
    if (Align Own = alignmentFor(Field->getType());
        isAligned(Own, M.context().getFieldOffset(Field) / 8))
      To = std::max(To, Own);
  bool KeepsSize = isAligned(
      To, M.context().getASTRecordLayout(&Record).getSize().getQuantity());
  // One attribute would serve every instantiation of a template. Under
  // -fpack-struct, whatever holds the struct is packed too.
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  bool IsOwn = !Record.hasAttr<AlignedAttr>() &&
               !(Class && Class->getTemplateInstantiationPattern()) &&
               !M.context().getLangOpts().PackStruct;
  return Plans[&Record] = {To, KeepsSize, IsOwn && canRaise(Record, To)};
}

std::optional<Realignment> Realignments::cure(const Packing &Packed,
                                              const AccessPath &Path,
                                              QualType Type) {
  Align Need = alignmentFor(Type);
  uint64_t Offset = 0;
  bool IsWithin = false;
  for (const PathLink &Link : Path.Links) {
    IsWithin |= Link.Field == Packed.Field;
    // A packed struct round this one would take the alignment away again.
    if (IsWithin ? !isAligned(Need, Link.Stride)
                 : Link.Field && packsMember(*Link.Field))
      return std::nullopt;
    if (IsWithin)
      Offset += Link.Offset;
  }
  if (!isAligned(Need, Offset))
    return std::nullopt;
  Realignment Planned = plan(Packed.record());
  return Planned.To >= Need ? std::optional(Planned) : std::nullopt;
}

} // namespace clang::embedded_align
