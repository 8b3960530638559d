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

bool callsBitCast(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() && Callee->getName() == "bit_cast" &&
         Callee->isInStdNamespace();
}

/// Whether \p E starts by reading something that is no constant. That is far
/// cheaper to see than to have Clang's evaluator give up.
static bool readsVariableFirst(const Expr *E) {
  for (;;) {
    if (const auto *Paren = dyn_cast<ParenExpr>(E)) {
      E = Paren->getSubExpr();
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      E = Binary->getLHS();
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      E = Unary->getSubExpr();
    } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      E = Cast->getSubExpr();
      if (Cast->getCastKind() == CK_LValueToRValue &&
          !E->getType().isConstQualified())
        return true;
    } else if (const auto *Member = dyn_cast<MemberExpr>(E);
               Member && isa<FieldDecl>(Member->getMemberDecl())) {
      E = Member->getBase();
    } else {
      return false;
    }
  }
}

/// The value of \p Condition, if the compiler folds it even at -O0.
static std::optional<bool> foldCondition(const Expr *Condition,
                                         const ASTContext &Context) {
  Expr::EvalResult Result;
  if (!Condition || Condition->isValueDependent() ||
      readsVariableFirst(Condition) ||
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
  case Stmt::RequiresExprClass:
  case Stmt::RecoveryExprClass:
    return;
  case Stmt::ConstantExprClass:
    // Clang wraps each initialiser of a compound literal at file scope in one,
    // and those name functions and variables as any other initialiser does.
    if (const auto &Constant = cast<ConstantExpr>(S);
        Constant.isImmediateInvocation() ||
        Constant.getType()->isArithmeticType())
      return;
    break;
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

std::vector<Statement> findStatements(const Decl &Owner) {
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
  SmallVector<Statement, 64> Stack;
  SmallVector<Statement, 256> Found;
  for (const Stmt *Parent = nullptr;;) {
    for (const Stmt *Child : llvm::reverse(Children))
      if (Child)
        Stack.push_back({Child, Parent});
    if (Stack.empty())
      return {Found.begin(), Found.end()};
    Found.push_back(Stack.pop_back_val());
    Parent = Found.back().S;
    Children.clear();
    appendEvaluated(*Parent, Context, Children);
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

static bool convertsAddress(const CastExpr &Cast) {
  return llvm::is_contained({CK_BitCast, CK_LValueBitCast,
                             CK_LValueToRValueBitCast, CK_IntegralToPointer,
                             CK_PointerToIntegral},
                            Cast.getCastKind());
}

/// Whether a member is plainly part of an access, as most are.
static bool isAccessedBy(const Stmt *Parent) {
  const auto *Outer = dyn_cast_or_null<Expr>(Parent);
  if (const auto *Inner = dyn_cast_or_null<MemberExpr>(Outer))
    return isa<FieldDecl>(Inner->getMemberDecl());
  return Outer && accessAt({nullptr, Outer});
}

const Expr &throughBinding(const Expr &E) {
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Binding = Name ? dyn_cast<BindingDecl>(Name->getDecl()) : nullptr;
  const Expr *Bound = Binding ? Binding->getBinding() : nullptr;
  return *(Bound ? Bound : &E);
}

bool isUnionMember(const Expr &E) {
  const auto *Member = dyn_cast<MemberExpr>(E.IgnoreParens());
  const auto *Field =
      Member ? dyn_cast<FieldDecl>(Member->getMemberDecl()) : nullptr;
  return Field && Field->getParent()->isUnion();
}

Code::Body &Code::bodyOf(const Decl &Owner) {
  if (Last.first == &Owner)
    return *Last.second;
  std::unique_ptr<Body> &Found = Bodies[&Owner];
  if (!Found) {
    Found = std::make_unique<Body>();
    Found->Statements = findStatements(Owner);
  }
  Last = {&Owner, Found.get()};
  return *Found;
}

const Code::Body &Code::sorted(const Decl &Owner) {
  Body &Found = bodyOf(Owner);
  if (std::exchange(Found.IsSorted, true))
    return Found;
  for (auto [S, Parent] : Found.Statements) {
    const auto *E = dyn_cast<Expr>(S);
    if (!E || E->containsErrors())
      continue;
    bool Retypes = false;
    bool IsEffect = isa<CallExpr, CXXConstructExpr, AtomicExpr>(E);
    if (std::optional<Access> Use = accessAt({&Owner, E})) {
      if (namesPlainVariable(*Use->Object))
        continue;
      QualType Type = Use->Object->getType();
      IsEffect |= Type.isVolatileQualified() || Type->isAtomicType();
      Retypes = Use->Does == Access::Read && isUnionMember(*Use->Object);
    } else if (IsEffect) {
      Retypes = callsBitCast(*E);
    } else {
      const auto *Cast = dyn_cast<CastExpr>(E);
      Retypes =
          Cast ? convertsAddress(*Cast)
               : isa<CXXNewExpr>(E) || (isa<MemberExpr>(throughBinding(*E)) &&
                                        !isAccessedBy(Parent));
      if (!Retypes)
        continue;
    }
    Found.Operations.push_back(E);
    if (Retypes)
      Found.Retypings.push_back(E);
    if (IsEffect)
      Found.Effects.push_back(E);
  }
  return Found;
}

const Code::Body &Code::linked(const Decl &Owner) {
  Body &Found = bodyOf(Owner);
  if (!Found.Parents.empty())
    return Found;
  Found.Parents.reserve(Found.Statements.size());
  for (auto [S, Parent] : Found.Statements) {
    Found.Parents[S] = Parent;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      auto &Names = Found.References[Name->getDecl()];
      Found.Ranks[Name] = Names.size();
      Names.push_back(Name);
    }
  }
  return Found;
}

const Stmt *Code::parentOf(const Decl &Owner, const Stmt &S) {
  return linked(Owner).Parents.lookup(&S);
}

/// Whether \p S is a loop, and not the `do { } while (0)` of a macro.
static bool repeats(const Stmt &S, const ASTContext &Context) {
  bool Again = true;
  if (const auto *Do = dyn_cast<DoStmt>(&S))
    return Do->getCond()->isValueDependent() ||
           !Do->getCond()->EvaluateAsBooleanCondition(Again, Context) || Again;
  return isa<ForStmt, WhileStmt, CXXForRangeStmt>(S);
}

const Stmt *Code::loopAround(Site Inner) {
  const Stmt *S = Inner.E;
  while (S && !repeats(*S, Inner.Owner->getASTContext()))
    S = parentOf(*Inner.Owner, *S);
  return S;
}

ArrayRef<const Expr *> Code::referencesTo(const Decl &Owner,
                                          const ValueDecl &Variable) {
  const auto &References = linked(Owner).References;
  auto Found = References.find(&Variable);
  if (Found == References.end())
    return {};
  return Found->second;
}

ArrayRef<const Expr *> Code::referencesBefore(const Decl &Owner,
                                              const DeclRefExpr &Name) {
  return referencesTo(Owner, *Name.getDecl())
      .take_front(linked(Owner).Ranks.lookup(&Name));
}

} // namespace clang::embedded_align
