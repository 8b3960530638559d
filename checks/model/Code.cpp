#include "checks/model/Code.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang::embedded_align {

std::optional<Access> accessAt(Site Operation) {
  auto Make = [&](Access::Kind Does, const Expr *Object,
                  const Expr *Value = nullptr) {
    return Access{Does, Operation, Object->IgnoreParens(), Value};
  };
  const Expr *E = Operation.E;
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    if (Cast->getCastKind() == CK_LValueToRValue)
      return Make(Access::Read, Cast->getSubExpr());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (Binary->isAssignmentOp())
      return Make(Binary->isCompoundAssignmentOp() ? Access::Modify
                                                   : Access::Write,
                  Binary->getLHS(), Binary->getRHS());
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (Unary->isIncrementDecrementOp())
      return Make(Access::Modify, Unary->getSubExpr());
  } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Call->getOperator() == OO_Equal && Callee && Callee->isTrivial())
      return Make(Access::Write, Call->getArg(0), Call->getArg(1));
  } else if (const auto *Copy = dyn_cast<CXXConstructExpr>(E)) {
    const CXXConstructorDecl *Constructor = Copy->getConstructor();
    if (Constructor->isCopyOrMoveConstructor() && Constructor->isTrivial())
      return Make(Access::Read, Copy->getArg(0)->IgnoreImpCasts());
  }
  return std::nullopt;
}

/// The value of \p Condition, if the compiler folds it even at -O0.
static std::optional<bool> foldCondition(const Expr *Condition,
                                         const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!Condition || Condition->isValueDependent() ||
      !Condition->EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().getBoolValue();
}

/// The child of \p S that a constant condition keeps from running, if any.
static const Stmt *deadBranch(const Stmt &S, const ASTContext &Context) {
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    if (If->isConsteval())
      return If->isNegatedConsteval() ? If->getElse() : If->getThen();
    if (std::optional<bool> Taken = foldCondition(If->getCond(), Context))
      return *Taken ? If->getElse() : If->getThen();
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S)) {
    if (std::optional<bool> Taken = foldCondition(Choice->getCond(), Context))
      return *Taken ? Choice->getFalseExpr() : Choice->getTrueExpr();
  }
  return nullptr;
}

/// Appends the children of \p S that run when it does.
static void appendEvaluated(const Stmt &S, const ASTContext &Context,
                            SmallVectorImpl<const Stmt *> &Out) {
  switch (S.getStmtClass()) {
  case Stmt::UnaryExprOrTypeTraitExprClass:
  case Stmt::CXXNoexceptExprClass:
  case Stmt::CXXTypeidExprClass:
  case Stmt::ConstantExprClass:
  case Stmt::RequiresExprClass:
  case Stmt::RecoveryExprClass:
    return;
  case Stmt::GenericSelectionExprClass:
    if (const auto &Generic = cast<GenericSelectionExpr>(S);
        !Generic.isResultDependent())
      Out.push_back(Generic.getResultExpr());
    return;
  case Stmt::ChooseExprClass:
    if (const auto &Choose = cast<ChooseExpr>(S);
        !Choose.isConditionDependent())
      Out.push_back(Choose.getChosenSubExpr());
    return;
  case Stmt::LambdaExprClass:
    return llvm::append_range(Out, cast<LambdaExpr>(S).capture_inits());
  case Stmt::CXXDefaultArgExprClass:
    return Out.push_back(cast<CXXDefaultArgExpr>(S).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return Out.push_back(cast<CXXDefaultInitExpr>(S).getExpr());
  case Stmt::CallExprClass:
    if (cast<CallExpr>(S).isUnevaluatedBuiltinCall(Context))
      return;
    break;
  default:
    break;
  }
  const Stmt *Dead = deadBranch(S, Context);
  for (const Stmt *Child : S.children())
    if (Child != Dead)
      Out.push_back(Child);
}

void walkCode(
    const Decl &Owner,
    llvm::function_ref<void(const Stmt &S, const Stmt *Parent)> Visit) {
  const ASTContext &Context = Owner.getASTContext();
  SmallVector<const Stmt *, 16> Children;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Children.push_back(Init->getInit());
  if (const auto *Variable = dyn_cast<VarDecl>(&Owner))
    Children.push_back(Variable->getInit());
  else
    Children.push_back(Owner.getBody());

  // No recursion: generated code nests expressions thousands deep.
  SmallVector<std::pair<const Stmt *, const Stmt *>, 64> Stack;
  for (const Stmt *Parent = nullptr;;) {
    for (const Stmt *Child : llvm::reverse(Children))
      if (Child)
        Stack.emplace_back(Child, Parent);
    if (Stack.empty())
      return;
    auto [S, Above] = Stack.pop_back_val();
    Visit(*S, Above);
    Children.clear();
    appendEvaluated(*S, Context, Children);
    Parent = S;
  }
}

static bool namesPlainVariable(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  if (!Name || !isa<VarDecl>(Name->getDecl()))
    return false;
  QualType Type = Name->getDecl()->getType();
  return !Type.isVolatileQualified() && !Type->isReferenceType() &&
         !Type->isRecordType() && !Type->isAtomicType();
}

static bool isOperation(Site S, const Stmt *Parent) {
  if (S.E->containsErrors())
    return false;
  if (std::optional<Access> Found = accessAt(S))
    return !namesPlainVariable(*Found->Object);
  if (const auto *Cast = dyn_cast<CastExpr>(S.E))
    return llvm::is_contained({CK_BitCast, CK_LValueBitCast,
                               CK_LValueToRValueBitCast, CK_IntegralToPointer,
                               CK_PointerToIntegral},
                              Cast->getCastKind());
  if (!isa<MemberExpr>(S.E))
    return isa<CallExpr, CXXConstructExpr, CXXNewExpr, AtomicExpr>(S.E);
  // Most members are plainly part of an access.
  const auto *Outer = dyn_cast_or_null<Expr>(Parent);
  if (const auto *Inner = dyn_cast_or_null<MemberExpr>(Outer))
    return !isa<FieldDecl>(Inner->getMemberDecl());
  return !Outer || !accessAt(S.at(Outer));
}

ArrayRef<const Expr *> Code::operationsOf(const Decl &Owner) {
  auto [Entry, IsNew] = Operations.try_emplace(&Owner);
  std::vector<const Expr *> &Found = Entry->second;
  if (IsNew)
    walkCode(Owner, [&](const Stmt &S, const Stmt *Parent) {
      if (const auto *E = dyn_cast<Expr>(&S);
          E && isOperation({&Owner, E}, Parent))
        Found.push_back(E);
    });
  return Found;
}

const Code::Links &Code::linksOf(const Decl &Owner) {
  std::unique_ptr<Links> &Found = AllLinks[&Owner];
  if (!Found) {
    Found = std::make_unique<Links>();
    walkCode(Owner, [&](const Stmt &S, const Stmt *Parent) {
      Found->Parents[&S] = Parent;
      if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
        Found->References[Name->getDecl()].push_back(Name);
    });
  }
  return *Found;
}

const Stmt *Code::parentOf(const Decl &Owner, const Stmt &S) {
  return linksOf(Owner).Parents.lookup(&S);
}

ArrayRef<const Expr *> Code::referencesTo(const Decl &Owner,
                                          const ValueDecl &Variable) {
  const auto &References = linksOf(Owner).References;
  auto Found = References.find(&Variable);
  if (Found == References.end())
    return {};
  return Found->second;
}

} // namespace clang::embedded_align
