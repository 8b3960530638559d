#include "utils/embedded-align/layout/Records.h"
#include "utils/embedded-align/layout/StructLayout.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecursiveASTVisitor.h"

namespace clang::embedded_align::tool {

/// The definition of the struct that \p Type is, or is an array of.
static const RecordDecl *recordOf(QualType Type) {
  const RecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsRecordDecl();
  return Record ? Record->getDefinition() : nullptr;
}

class Records::Finder : public RecursiveASTVisitor<Finder> {
public:
  Finder(const ASTContext &AST, Records &Found) : AST(AST), Found(Found) {}

  bool shouldVisitTemplateInstantiations() const { return true; }

  bool VisitRecordDecl(const RecordDecl *Record) {
    if (Record->isCompleteDefinition() && !Record->isDependentContext() &&
        !Record->isInvalidDecl() && !Record->isLambda())
      Found.Defined.insert(Record);
    return true;
  }
  bool VisitTypedefNameDecl(const TypedefNameDecl *Alias) {
    Found.Aliases.push_back(Alias);
    noteIfVolatile(Alias->getUnderlyingType());
    return true;
  }
  bool VisitValueDecl(const ValueDecl *Value) {
    noteIfVolatile(Value->getType());
    return true;
  }
  bool VisitFieldDecl(const FieldDecl *Field) {
    // A struct is complete, and so visited, before one that contains it.
    if (AST.getBaseElementType(Field->getType()).isVolatileQualified() ||
        Found.WithVolatile.contains(recordOf(Field->getType())))
      Found.WithVolatile.insert(Field->getParent());
    return true;
  }
  bool VisitCastExpr(const CastExpr *Cast) {
    noteIfVolatile(Cast->getType());
    const Expr *Address = Cast->getSubExpr();
    if (Cast->getCastKind() == CK_IntegralToPointer &&
        !Address->isValueDependent() && Address->isIntegerConstantExpr(AST))
      markWithParts(Cast->getType()->getPointeeType());
    return true;
  }

private:
  void noteIfVolatile(QualType Type) {
    if (!Type.isNull() && !Type->getPointeeType().isNull())
      Type = Type->getPointeeType();
    if (!Type.isNull() && AST.getBaseElementType(Type).isVolatileQualified())
      markWithParts(Type);
  }

  void markWithParts(QualType Type) {
    const RecordDecl *Record = Type.isNull() ? nullptr : recordOf(Type);
    if (!Record || !Found.Mapped.insert(Record).second)
      return;
    for (const FieldDecl *Field : Record->fields())
      markWithParts(Field->getType());
  }

  const ASTContext &AST;
  Records &Found;
};

Records::Records(ASTContext &AST) { Finder(AST, *this).TraverseAST(AST); }

std::vector<const RecordDecl *> Records::named(StringRef Name) const {
  for (StringRef Keyword : {"struct ", "class ", "union "})
    Name.consume_front(Keyword);
  auto IsCalled = [&](const NamedDecl *D) {
    return D->getNameAsString() == Name ||
           D->getQualifiedNameAsString() == Name;
  };
  llvm::SetVector<const RecordDecl *, std::vector<const RecordDecl *>> Matches;
  for (const RecordDecl *Record : Defined)
    if (IsCalled(Record) || recordName(*Record) == Name)
      Matches.insert(Record);
  for (const TypedefNameDecl *Alias : Aliases)
    if (const RecordDecl *Record = recordOf(Alias->getUnderlyingType());
        Defined.contains(Record) && IsCalled(Alias))
      Matches.insert(Record);
  return Matches.takeVector();
}

} // namespace clang::embedded_align::tool
