#include "checks/model/pointer/NeededAlignment.h"
#include "checks/model/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using llvm::Align;

namespace clang::embedded_align {

Align NeededAlignment::of(QualType Type, const Decl *Owner) {
  ASTContext &Context = M.context();
  Type = Context.getBaseElementType(Type);
  if (!hasLayout(Type))
    return Align(1);
  if (Type->isAtomicType())
    return alignmentOf(Type, Context);
  auto &Cores = M.get<Target>();
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return Cores.alignmentNeeded(
        Type->isReferenceType() ? Context.VoidPtrTy : Type, Owner);

  const Core &On = Cores.coreOf(Owner);
  if (auto Known = Records.find({Record, &On}); Known != Records.end())
    return Known->second;
  Align Own = alignmentOf(Type, Context);
  // A copy moves words whatever the members are.
  Align Needed = On.IsStrict ? Align(On.WordBytes) : Align(1);
  if (sizeOf(Type, Context) >= 2 * On.WordBytes && Own >= On.MultiWordAlignment)
    Needed = std::max(Needed, On.MultiWordAlignment);
  for (const FieldDecl *Field : Record->fields())
    Needed = std::max(Needed, of(Field->getType(), Owner));
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Needed = std::max(Needed, of(Base.getType(), Owner));
  return Records[{Record, &On}] = std::min(Needed, Own);
}

} // namespace clang::embedded_align
