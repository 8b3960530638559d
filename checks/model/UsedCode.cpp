#include "checks/model/UsedCode.h"
#include "checks/model/Definitions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align {

namespace {

class UseFinder {
public:
  static OwnerSet from(ArrayRef<const Decl *> Roots, Code &Bodies) {
    UseFinder Uses;
    for (const Decl *Root : Roots)
      Uses.add(Root);
    for (size_t Next = 0; Next < Uses.Found.size(); ++Next) {
      const Decl &Owner = *Uses.Found[Next];
      Uses.addImplied(Owner);
      for (Statement Part : Bodies.statementsOf(Owner))
        Uses.addNamed(*Part.S);
    }
    return std::move(Uses.Found);
  }

private:
  void add(const Decl *D) {
    const Decl *Definition = nullptr;
    if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D))
      Definition = Function->getDefinition();
    else if (const auto *Variable = dyn_cast_or_null<VarDecl>(D);
             Variable && Variable->isFileVarDecl())
      Definition = Variable->getInitializingDeclaration();
    if (Definition && !Definition->isTemplated() &&
        !Definition->isInvalidDecl())
      Found.insert(Definition);
  }

  void addDestructor(QualType Type) {
    const CXXRecordDecl *Class =
        Type.isNull() ? nullptr
                      : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
      add(Class->getDestructor());
  }

  void addVirtuals(const CXXRecordDecl *Class) {
    if (!Class || !Class->hasDefinition() || !Class->isPolymorphic() ||
        !Tables.insert(Class).second)
      return;
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isVirtual())
        add(Method);
    for (const CXXBaseSpecifier &Base : Class->bases())
      addVirtuals(Base.getType()->getAsCXXRecordDecl());
  }

  /// What \p D runs with no statement to show for it.
  void addImplied(const Decl &D) {
    if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
      if (const auto *Cleanup = D.getAttr<CleanupAttr>())
        add(Cleanup->getFunctionDecl());
      addDestructor(Variable->getType());
    }
    if (const auto *Parts = dyn_cast<DecompositionDecl>(&D))
      for (const BindingDecl *Part : Parts->bindings())
        if (const VarDecl *Holder = Part->getHoldingVar())
          for (Statement Next : findStatements(*Holder))
            addNamed(*Next.S);
    const auto *Method = dyn_cast<CXXMethodDecl>(&D);
    if (!Method)
      return;
    const CXXRecordDecl *Class = Method->getParent();
    if (Method->isVirtual() || isa<CXXConstructorDecl>(D))
      addVirtuals(Class);
    if (!isa<CXXDestructorDecl>(D))
      return;
    for (const FieldDecl *Field : Class->fields())
      addDestructor(Field->getType());
    for (const CXXBaseSpecifier &Base : Class->bases())
      addDestructor(Base.getType());
  }

  void addNamed(const Stmt &S) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&S)) {
      add(Name->getDecl());
    } else if (const auto *Member = dyn_cast<MemberExpr>(&S)) {
      add(Member->getMemberDecl());
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Local : Declaration->decls())
        addImplied(*Local);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S)) {
      add(Construct->getConstructor());
    } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&S)) {
      add(Inherited->getConstructor());
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      add(Lambda->getCallOperator());
    } else if (const auto *New = dyn_cast<CXXNewExpr>(&S)) {
      add(New->getOperatorNew());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S)) {
      addDestructor(Delete->getDestroyedType());
      add(Delete->getOperatorDelete());
    } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S)) {
      addDestructor(Temporary->getType());
    } else if (const auto *List = dyn_cast<InitListExpr>(&S);
               List && List->hasArrayFiller()) {
      addNamed(*List->getArrayFiller());
    }
  }

  OwnerSet Found;
  /// The classes whose virtual functions have been added.
  llvm::DenseSet<const CXXRecordDecl *> Tables;
};

} // namespace

/// Whether \p D is a definition that is emitted only where it is used.
static bool isOptional(const Decl &D) {
  // An alias uses its target without referring to it.
  return isa<DeclaratorDecl>(D) && !D.getLangOpts().EmitAllDecls &&
         (D.isReferenced() || !D.isUsed()) &&
         (D.isTemplated() || !D.getASTContext().DeclMustBeEmitted(&D));
}

static bool isInMainFile(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return D.getLocation().isInvalid() ||
         SM.isWrittenInMainFile(SM.getExpansionLoc(D.getLocation()));
}

static std::vector<const Decl *> findRoots(const ASTContext &Context,
                                           bool WithUnused) {
  return findDefinitions(scopeOf(Context), [&](const Decl &D) {
    return !isInMainFile(D) &&
           ((!WithUnused && isOptional(D)) ||
            Context.getSourceManager().isInSystemHeader(D.getLocation()));
  });
}

UsedCode::UsedCode(const ASTContext &Context, Code &Bodies)
    : Context(Context), Bodies(Bodies),
      Roots(findRoots(Context, /*WithUnused=*/false)) {}

const OwnerSet &UsedCode::all() {
  return All ? *All : All.emplace(UseFinder::from(Roots, Bodies));
}

bool UsedCode::contains(const Decl &Definition) {
  // A system header has no roots, but the user may ask for its findings.
  const SourceManager &SM = Context.getSourceManager();
  return all().contains(&Definition) || isInMainFile(Definition) ||
         ((Definition.isInvalidDecl() ||
           SM.isInSystemHeader(Definition.getLocation())) &&
          !isOptional(Definition));
}

OwnerSet UsedCode::withUnused() const {
  return UseFinder::from(findRoots(Context, /*WithUnused=*/true), Bodies);
}

} // namespace clang::embedded_align
