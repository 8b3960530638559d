#include "utils/embedded-align/project/Damage.h"
#include "checks/model/UsedCode.h"
#include "utils/embedded-align/support/Place.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecursiveASTVisitor.h"

namespace clang::embedded_align::tool {

/// Lists the declarations outside functions.
class Damage::Declarations : public RecursiveASTVisitor<Declarations> {
public:
  bool shouldVisitTemplateInstantiations() const { return true; }
  bool TraverseStmt(Stmt *, DataRecursionQueue * = nullptr) { return true; }

  bool VisitNamedDecl(NamedDecl *D) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    const auto *Variable = dyn_cast<VarDecl>(D);
    // An instance that fails is left without its body or initialiser.
    if (Function
            ? Function->doesThisDeclarationHaveABody() ||
                  (D->isInvalidDecl() && Function->isTemplateInstantiation())
            : Variable && Variable->isFileVarDecl() &&
                  (Variable->hasInit() || D->isInvalidDecl()))
      Code.push_back(D);
    else if (isa<TagDecl, TypedefNameDecl, FunctionDecl>(D) ||
             (Variable && Variable->isFileVarDecl()))
      Others.push_back(D);
    return true;
  }

  /// Functions with a body, and variables with an initialiser.
  std::vector<const Decl *> Code;
  /// Each comes before those within it.
  std::vector<const NamedDecl *> Others;
};

/// Walks a definition, and stops at the first use of something damaged.
class Damage::Uses : public RecursiveASTVisitor<Uses> {
public:
  explicit Uses(Damage &Known) : Known(Known) {}

  bool VisitDecl(const Decl *D) { return !D->isInvalidDecl(); }
  bool VisitDeclRefExpr(const DeclRefExpr *Name) {
    // An error in a function's body changes nothing for a call of it.
    return isa<FunctionDecl>(Name->getDecl()) ||
           !Name->getDecl()->isInvalidDecl();
  }
  bool VisitUnaryExprOrTypeTraitExpr(const UnaryExprOrTypeTraitExpr *Size) {
    return !Known.reaches(Size->getTypeOfArgument());
  }
  bool VisitOffsetOfExpr(const OffsetOfExpr *Offset) {
    return !Known.reaches(Offset->getTypeSourceInfo()->getType());
  }
  bool VisitExpr(const Expr *E) {
    QualType Type = E->getType();
    return !E->containsErrors() && !Known.reaches(Type) &&
           (Type.isNull() || !Known.reaches(Type->getPointeeType()));
  }

private:
  Damage &Known;
};

bool Damage::reaches(QualType Type) {
  if (Type.isNull())
    return false;
  for (QualType Named = Type; const auto *Alias = Named->getAs<TypedefType>();
       Named = Alias->desugar())
    if (Alias->getDecl()->isInvalidDecl())
      return true;
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return reaches(Array->getElementType());
  const TagDecl *Tag = Type->getAsTagDecl();
  const auto *Record = dyn_cast_or_null<RecordDecl>(Tag);
  return Record ? reaches(*Record) : Tag && Tag->isInvalidDecl();
}

bool Damage::reaches(const RecordDecl &Record) {
  if (auto [Slot, IsNew] = Reached.try_emplace(&Record); !IsNew)
    return Slot->second;
  // A member that did not parse is just missing.
  auto IsInMembers = [&](const ErrorLog::Entry &Error) {
    return holds(Record, Error);
  };
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  bool IsReached =
      Record.isInvalidDecl() || llvm::any_of(Errors, IsInMembers) ||
      llvm::any_of(Record.fields(),
                   [&](const FieldDecl *F) { return reaches(F->getType()); }) ||
      (Class && Class->hasDefinition() &&
       llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
         return reaches(Base.getType());
       }));
  return Reached[&Record] = IsReached;
}

bool Damage::holds(const Decl &D, const ErrorLog::Entry &Error) const {
  const SourceManager &SM = AST.getSourceManager();
  SourceRange Range = D.getSourceRange();
  return Range.isValid() &&
         SM.getFileID(SM.getExpansionLoc(Range.getBegin())) ==
             SM.getFileID(SM.getExpansionLoc(Error.Where)) &&
         SM.isPointWithin(Error.Where, Range.getBegin(), Range.getEnd());
}

Failure Damage::omission(const NamedDecl *Part, SourceLocation Where,
                         StringRef Why) const {
  std::string What = "one declaration";
  if (const auto *Tag = dyn_cast_or_null<TagDecl>(Part);
      Tag && Tag->getTypedefNameForAnonDecl())
    Part = Tag->getTypedefNameForAnonDecl();
  if (Part && Part->getDeclName())
    What = (isa<FunctionDecl>(Part) ? "function '"
            : isa<VarDecl>(Part)    ? "variable '"
                                    : "type '") +
           Part->getQualifiedNameAsString() + "'";
  const SourceManager &SM = AST.getSourceManager();
  std::string File = Place::of(SM.getExpansionLoc(Where), SM).File;
  if (File.empty())
    File = Place::of(SM.getLocForStartOfFile(SM.getMainFileID()), SM).File;
  return {File, ("only " + What + " is left out: " + Why).str(),
          /*IsPartial=*/true};
}

std::vector<Failure> Damage::setAside() {
  Declarations All;
  All.TraverseAST(AST);
  Code Bodies;
  UsedCode Used(AST, Bodies);

  llvm::DenseMap<const Decl *, std::string> FirstError;
  llvm::erase_if(Errors, [&](const ErrorLog::Entry &Error) {
    // In `struct s { ... } v = ...;` it is the type's, which others may use.
    bool IsInType = llvm::any_of(All.Others, [&](const NamedDecl *D) {
      const auto *Tag = dyn_cast<TagDecl>(D);
      return Tag && Tag->isEmbeddedInDeclarator() && holds(*Tag, Error);
    });
    bool IsInCode = false;
    for (const Decl *D : All.Code)
      if (holds(*D, Error) &&
          (!IsInType || D->getLexicalDeclContext()->isRecord())) {
        FirstError.try_emplace(D, Error.Text);
        IsInCode = true;
      }
    return IsInCode;
  });

  std::vector<Failure> Omitted;
  std::vector<Decl *> Damaged;
  for (const Decl *Definition : All.Code) {
    auto *D = const_cast<NamedDecl *>(cast<NamedDecl>(Definition));
    std::string Why = FirstError.lookup(D);
    // Clang does not note the uses of a declaration that it has rejected.
    bool Matters = (!D->isTemplated() && Used.contains(*D)) ||
                   (D->isInvalidDecl() && !Why.empty());
    if (Why.empty() && Matters && !Uses(*this).TraverseDecl(D))
      Why = "it uses a declaration that has an error";
    if (Why.empty())
      continue;
    Damaged.push_back(D);
    if (Matters)
      Omitted.push_back(omission(D, D->getLocation(), Why));
  }

  llvm::DenseSet<const NamedDecl *> Named;
  for (const ErrorLog::Entry &Error : Errors) {
    const NamedDecl *Part = nullptr;
    for (const NamedDecl *D : All.Others)
      if (D->getDeclName() && holds(*D, Error))
        Part = D;
    if (!Part || Named.insert(Part).second)
      Omitted.push_back(omission(Part, Error.Where, Error.Text));
  }
  for (Decl *D : Damaged)
    D->setInvalidDecl();
  return Omitted;
}

void Omissions::add(ArrayRef<Failure> Parts) {
  std::lock_guard<std::mutex> Lock(Mutex);
  for (const Failure &Part : Parts)
    Known.emplace(Part.File, Part.Reason);
}

void Omissions::appendTo(std::vector<Failure> &Failures,
                         const Exclusions &Excluded) const {
  for (const auto &[File, Reason] : Known)
    if (!Excluded.contains(File))
      Failures.push_back({File, Reason, /*IsPartial=*/true});
}

} // namespace clang::embedded_align::tool
