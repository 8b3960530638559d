#include "checks/model/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using llvm::Align;

namespace clang::embedded_align {

const RecordDecl *recordIn(QualType Type) {
  if (Type.isNull())
    return nullptr;
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record ? Record->getDefinition() : nullptr;
}

StringRef identifierOf(const RecordDecl &Record) {
  const TypedefNameDecl *Typedef = Record.getTypedefNameForAnonDecl();
  return Typedef ? Typedef->getName() : Record.getName();
}

bool packsMember(const FieldDecl &Field) {
  const RecordDecl &Record = *Field.getParent();
  return Field.hasAttr<PackedAttr>() || Record.hasAttr<PackedAttr>() ||
         Record.hasAttr<MaxFieldAlignmentAttr>() ||
         Field.getASTContext().getLangOpts().PackStruct;
}

bool holdsPointer(QualType Type) {
  const RecordDecl *Record = recordIn(Type);
  return Record ? holdsPointer(*Record)
                : Type->getBaseElementTypeUnsafe()->isPointerType();
}

bool holdsPointer(const RecordDecl &Record) {
  return !Record.isInvalidDecl() &&
         llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
           return holdsPointer(Field->getType());
         });
}

bool hasLayout(QualType Type) {
  if (Type.isNull() || Type->isDependentType() || Type->isIncompleteType() ||
      Type->isFunctionType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || Type->isSizelessType() ||
      Type->containsErrors() || !Type->isConstantSizeType())
    return false;
  const TagDecl *Tag = Type->getBaseElementTypeUnsafe()->getAsTagDecl();
  return !Tag || !Tag->isInvalidDecl();
}

Align alignmentOf(QualType Type, const ASTContext &Context) {
  // A typedef can give an incomplete type an alignment.
  QualType Element = Context.getBaseElementType(Type);
  if (Type->isDependentType() || Element.getQualifiers().hasUnaligned() ||
      !(hasLayout(Element) || Element->isIncompleteType()))
    return Align(1);
  return Align(std::max(1U, Context.getTypeAlignIfKnown(Type) / 8));
}

Align declaredAlignment(const VarDecl &Variable) {
  // Attributes are inherited by later declarations.
  const VarDecl *Latest = Variable.getMostRecentDecl();
  const ASTContext &Context = Latest->getASTContext();
  return Latest->hasAttr<AlignedAttr>() && !Latest->isInvalidDecl()
             ? Context.getDeclAlign(Latest, /*ForAlignof=*/true).getAsAlign()
             : alignmentOf(Latest->getType(), Context);
}

bool canHoldAddress(QualType Type, const ASTContext &Context) {
  return Type->isPointerType() || Type->isReferenceType() ||
         (Type->isIntegerType() &&
          sizeOf(Type, Context) >= sizeOf(Context.VoidPtrTy, Context));
}

std::optional<int64_t> sizeOf(QualType Type, const ASTContext &Context) {
  // GNU C steps through these by bytes.
  if (Type->isVoidType() || Type->isFunctionType())
    return 1;
  if (!hasLayout(Type))
    return std::nullopt;
  return Context.getTypeSizeInChars(Type).getQuantity();
}

} // namespace clang::embedded_align
