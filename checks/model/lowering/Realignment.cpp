#include "checks/model/lowering/Realignment.h"
#include "checks/model/Headers.h"
#include "checks/model/Target.h"
#include "checks/model/Types.h"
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

bool isInNamedSection(const VarDecl &Variable) {
  return any_of(Variable.redecls(), [](const VarDecl *D) {
    return any_of(
        D->attrs(),
        llvm::IsaPred<SectionAttr, PragmaClangBSSSectionAttr,
                      PragmaClangDataSectionAttr, PragmaClangRodataSectionAttr,
                      PragmaClangRelroSectionAttr>);
  });
}

void Realignments::addUses(const Decl &D) {
  auto &Out = *AllUses;
  if (const auto *Record = dyn_cast<RecordDecl>(&D)) {
    for (const FieldDecl *Field : Record->fields())
      Out[recordIn(Field->getType())].Holders.push_back(
          {Record, M.context().getFieldOffset(Field) / 8, packsMember(*Field)});
    // A base class has more rules for its place than are worth checking.
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Out[recordIn(Base.getType())].Holders.push_back({Record, 0, true});
    return;
  }
  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    Out[recordIn(Variable->getType())].IsPinned |= isInNamedSection(*Variable);
    if (!Variable->isFileVarDecl() || !Variable->hasInit())
      return;
  }
  for (Statement Next : M.get<Code>().statementsOf(D))
    if (const auto *E = dyn_cast<Expr>(Next.S); E && !isa<ParenExpr>(E))
      if (const RecordDecl *Record = recordIn(objectType(*E)))
        Out[Record].Addresses.push_back({&D, E});
}

void Realignments::collectUses() {
  AllUses.emplace();
  auto Users =
      decl(anyOf(recordDecl(isDefinition()), functionDecl(isDefinition()),
                 varDecl(hasGlobalStorage())));
  for (const BoundNodes &Match : match(Users.bind("decl"), M.context()))
    if (const auto *D = Match.getNodeAs<Decl>("decl");
        !D->isTemplated() && !D->isInvalidDecl())
      addUses(*D);
  for (const BoundNodes &Match : match(
           unaryExprOrTypeTraitExpr(unless(ofKind(UETT_SizeOf))).bind("query"),
           M.context())) {
    const auto *Query = Match.getNodeAs<UnaryExprOrTypeTraitExpr>("query");
    (*AllUses)[recordIn(Query->getTypeOfArgument())].IsPinned = true;
  }
}

/// Whether \p At will be a multiple of \p To, once the objects of the raised
/// types are. A pointer that cannot be traced proves nothing, whatever its
/// type: packing is how a struct is made fit to lie anywhere in a frame.
static bool isProvenAligned(const Address &At, Align To,
                            llvm::function_ref<bool(QualType)> IsRaised) {
  if (At.HasOtherOrigins && At.From->Is == Origin::Object)
    return false;
  if (At.From->Is != Origin::Object)
    return llvm::is_contained(
               {Origin::Constant, Origin::Number, Origin::Allocation},
               At.From->Is) &&
           At.alignment() >= To;
  const auto *Variable = dyn_cast_or_null<VarDecl>(At.From->Decl);
  if (Variable && (!Variable->hasDefinition() || Variable->isWeak()))
    return false;
  return (IsRaised(At.From->Type) ? At.alignmentGiven(To) : At.alignment()) >=
         To;
}

bool Realignments::canRaise(const RecordDecl &Record, Align To) {
  // Code that has an error may hold any use.
  if (M.context().getDiagnostics().hasUncompilableErrorOccurred())
    return false;
  if (!AllUses)
    collectUses();
  llvm::SmallSetVector<const RecordDecl *, 4> Raised;
  Raised.insert(&Record);
  std::vector<Site> Addresses;
  for (size_t I = 0; I < Raised.size(); ++I) {
    const ASTRecordLayout &Layout = M.context().getASTRecordLayout(Raised[I]);
    if (Layout.getAlignment().getAsAlign() >= To)
      continue;
    if (!isAligned(To, Layout.getSize().getQuantity()))
      return false;
    const Uses &Used = (*AllUses)[Raised[I]];
    if (Used.IsPinned)
      return false;
    llvm::append_range(Addresses, Used.Addresses);
    for (const Holder &Outer : Used.Holders) {
      if (Outer.IsPacked || !isAligned(To, Outer.Offset))
        return false;
      Raised.insert(Outer.Record);
    }
  }
  auto IsRaised = [&](QualType Type) {
    return Raised.contains(recordIn(Type));
  };
  return llvm::all_of(Addresses, [&](Site S) {
    return all_of(M.get<AddressAnalysis>().of(S), [&](const Address &At) {
      return isProvenAligned(At, To, IsRaised);
    });
  });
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
  bool IsOwn = !isInHeader(Record.getLocation(), M.context()) &&
               !Record.hasAttr<AlignedAttr>() &&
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
