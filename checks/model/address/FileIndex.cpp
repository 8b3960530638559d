#include "checks/model/address/FileIndex.h"
#include "checks/model/address/ValueGraph.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align {

FileIndex::FileIndex(ASTContext &Context, Code &Bodies,
                     ArrayRef<const Decl *> Owners)
    : Context(Context), Bodies(Bodies) {
  for (const Decl *Owner : Owners)
    scan(*Owner);
}

void FileIndex::addStore(const Store &S) {
  // A function's own flow has all there is to know of its scalar variables.
  const auto *Variable = dyn_cast_or_null<VarDecl>(S.To.Name);
  if (S.To.Name && !(Variable && Variable->hasLocalStorage() &&
                     isTracked(Variable->getType())))
    Stores[S.To.Name].push_back(S);
}

void FileIndex::addInitializers(const Decl &Owner, const Expr &Init,
                                Cell Whole) {
  // Longer tables of numbers are fonts and checksums, not offsets.
  constexpr unsigned MaxNumbers = 256;
  if (const auto *List = dyn_cast<InitListExpr>(&Init);
      List && List->getNumInits() > MaxNumbers &&
      Context.getBaseElementType(List->getType())->isArithmeticType()) {
    Copied.insert(Whole.Root);
    return;
  }
  forEachInitializer(Init, Whole, Context, [&](Cell Part, const Expr *Value) {
    if (!Value)
      PartlyZero.insert(Whole.Root);
    else if (isTracked(Value->getType()) && Value->isPRValue())
      addStore({{&Owner, Value}, true, Part});
    else if (Value->getType()->isRecordType() ||
             (Value->getType()->isArrayType() && Part.Name == Part.Root))
      Copied.insert(Whole.Root);
    else if (Value->getType()->isArrayType())
      Escaped.insert(Part.Name);
  });
  Accounted.insert(&Init);
}

/// Whether \p Integer is a pointer that has been rounded or moved.
static bool startsFromPointer(const Expr *Integer) {
  while (true) {
    Integer = Integer->IgnoreParenCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(Integer);
    if (!Binary || !(Binary->isAdditiveOp() || Binary->getOpcode() == BO_And))
      return Integer->getType()->isPointerType() ||
             Integer->getType()->isArrayType();
    Integer = Binary->getLHS();
  }
}

void FileIndex::scanExpr(Site S) {
  const Expr *E = S.E;
  if (isa<DeclRefExpr, MemberExpr>(E)) {
    const ValueDecl *Named = isa<MemberExpr>(E)
                                 ? cast<MemberExpr>(E)->getMemberDecl()
                                 : cast<DeclRefExpr>(E)->getDecl();
    if (!Accounted.erase(E))
      Escaped.insert(Named->getCanonicalDecl());
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    if (!Accounted.erase(E) && List->getType()->isRecordType())
      addInitializers(*S.Owner, *List, {});
    for (const Expr *Inner : List->inits())
      if (isa_and_nonnull<InitListExpr>(Inner))
        Accounted.insert(Inner);
  } else if (std::optional<Access> Use = accessAt(S)) {
    for (const Expr *Part = Use->Object; Part; Part = enclosingObject(*Part))
      if (isa<DeclRefExpr, MemberExpr>(Part)) {
        Accounted.insert(Part);
        if (isUnionMember(*Part))
          Overlaid.insert(cellOf(*Part, Context).Root);
      }
    if (Use->Does == Access::Read)
      return;
    Cell To = cellOf(*Use->Object, Context);
    if (isTracked(Use->Object->getType()))
      addStore({S, false, To});
    else if (Use->Object->getType()->isRecordType())
      Copied.insert(To.Root);
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee)
      return;
    Accounted.insert(Call->getCallee()->IgnoreParenImpCasts());
    Calls[Callee->getCanonicalDecl()].push_back(S);
    // A lambda that becomes a function pointer can be called by anyone.
    if (const auto *Conversion = dyn_cast<CXXConversionDecl>(Callee))
      Escaped.insert(Conversion->getParent());
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    Calls[Construct->getConstructor()->getCanonicalDecl()].push_back(S);
  } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    if (Cast->getCastKind() == CK_IntegralToPointer)
      HasFixedAddresses |= !startsFromPointer(Cast->getSubExpr());
  }
}

void FileIndex::scan(const Decl &Owner) {
  auto Declare = [&](const VarDecl &Variable) {
    const VarDecl *Root = Variable.getCanonicalDecl();
    if (const Expr *Init = Variable.getInit();
        Init && !Variable.getType()->isReferenceType())
      addInitializers(Owner, *Init, {Root, Root, 0});
  };
  if (const auto *Variable = dyn_cast<VarDecl>(&Owner))
    Declare(*Variable);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      if (const FieldDecl *Field = Init->getAnyMember())
        addInitializers(Owner, *Init->getInit(), {Field});
  for (Statement Next : Bodies.statementsOf(Owner)) {
    if (const auto *E = dyn_cast<Expr>(Next.S))
      scanExpr({&Owner, E});
    else if (const auto *Declaration = dyn_cast<DeclStmt>(Next.S))
      for (const Decl *D : Declaration->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D))
          Declare(*Variable);
  }
  Accounted.clear();
}

ArrayRef<Site> FileIndex::callsTo(const FunctionDecl &Function) const {
  auto Found = Calls.find(Function.getCanonicalDecl());
  return Found == Calls.end() ? ArrayRef<Site>() : Found->second;
}

bool FileIndex::hasUnseenCallers(const FunctionDecl &Function) const {
  if (callsTo(Function).empty() || Function.hasAttr<UsedAttr>() ||
      Escaped.contains(Function.getCanonicalDecl()))
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (Method && Method->getParent()->isLambda())
    return Escaped.contains(Method->getParent());
  return Function.isExternallyVisible() || (Method && Method->isVirtual());
}

/// Whether only the stores that name \p Root can change its \p Field.
bool FileIndex::isSealed(const VarDecl &Root, const FieldDecl *Field) const {
  if (Copied.contains(&Root))
    return false;
  if (Root.getType().isConstant(Context) && !Root.isWeak() &&
      Root.getAnyInitializer())
    return !Field || !Field->isMutable();
  return !Root.isExternallyVisible() && !Escaped.contains(&Root) &&
         !Overlaid.contains(&Root);
}

/// Whether \p Stored can be the place that \p Loaded is.
bool FileIndex::mayBeSame(Cell Stored, Cell Loaded, bool IsSealed) const {
  // A pointer, or a struct that was copied, may have come from any object.
  if (!Loaded.Root || Copied.contains(Loaded.Root))
    return true;
  if (!Stored.Root)
    return !IsSealed;
  return Stored.Root == Loaded.Root &&
         (!Loaded.Offset || !Stored.Offset || Loaded.Offset == Stored.Offset);
}

bool FileIndex::startsWithZeros(const VarDecl &Root) const {
  return PartlyZero.contains(&Root) ||
         (Root.hasGlobalStorage() && !Root.getAnyInitializer());
}

/// Whether only this file can store to \p Field, and only by its name.
bool FileIndex::isPrivate(const FieldDecl &Field) const {
  const SourceManager &SM = Context.getSourceManager();
  return !Field.getParent()->isUnion() && !Escaped.contains(&Field) &&
         SM.isInMainFile(SM.getExpansionLoc(Field.getLocation()));
}

FileIndex::Contents FileIndex::contentsOf(Cell Loaded) const {
  // A struct that is passed by value holds whatever its callers' structs do.
  if (isa_and_nonnull<ParmVarDecl>(Loaded.Root))
    Loaded.Root = nullptr;
  const auto *Field = dyn_cast<FieldDecl>(Loaded.Name);
  bool IsSealed = Loaded.Root && isSealed(*Loaded.Root, Field);

  Contents Found;
  if (auto All = Stores.find(Loaded.Name); All != Stores.end())
    for (const Store &S : All->second)
      if (mayBeSame(S.To, Loaded, IsSealed))
        Found.Stores.push_back(&S);
  Found.MayBeZero = Loaded.Root && startsWithZeros(*Loaded.Root);
  Found.IsOpen = !IsSealed || (Found.Stores.empty() && !Found.MayBeZero);
  Found.IsPrivate = Field && !Found.Stores.empty() && isPrivate(*Field);
  return Found;
}

} // namespace clang::embedded_align
