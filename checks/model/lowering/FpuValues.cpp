#include "checks/model/lowering/FpuValues.h"
#include "checks/model/Inlining.h"
#include "checks/model/Locals.h"
#include "checks/model/Target.h"
#include "checks/model/Types.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {
namespace {

/// Follows the copies of one word, forwards or backwards.
class WordSearch {
public:
  WordSearch(const Core &On, Model &M)
      : On(On), M(M), Body(M.get<Code>()), Calls(M.get<Inlining>()) {}

  bool reachesFpu(Site Load) { return search(Load, &WordSearch::stepForward); }
  bool leavesFpu(Site Value) { return search(Value, &WordSearch::stepBack); }

  bool isFpuType(QualType Type) const {
    return Type->isRealFloatingType() &&
           sizeOf(Type, M.context()) <= On.FloatArithmeticBytes;
  }

private:
  bool search(Site First, bool (WordSearch::*Step)(Site)) {
    for (add(First); !Pending.empty();)
      if ((this->*Step)(Pending.pop_back_val()))
        return true;
    return false;
  }

  void add(Site S) {
    if (S.E && Seen.insert(S.E).second)
      Pending.push_back(S);
  }

  bool keepsWord(const Expr &E) const {
    return isa<ParenExpr, FullExpr, CastExpr, ConditionalOperator>(E) &&
           sizeOf(E.getType(), M.context()) == 4;
  }

  /// The local variable that \p Object is, or is a member of as a union.
  static const VarDecl *holderOf(const Expr &Object) {
    const Expr *E = Object.IgnoreParens();
    if (isUnionMember(*E))
      E = cast<MemberExpr>(E)->getBase()->IgnoreParens();
    const auto *Name = dyn_cast<DeclRefExpr>(E);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Variable && Variable->hasLocalStorage() ? Variable : nullptr;
  }

  /// Adds what is read from \p Variable, or else what is written to it.
  void addAccesses(const Decl &Owner, const VarDecl &Variable,
                   Access::Kind Does) {
    if (!Variables.insert(&Variable).second)
      return;
    for (const Stmt *S : Body.referencesTo(Owner, Variable)) {
      do
        S = Body.parentOf(Owner, *S);
      while (isa_and_nonnull<ParenExpr, MemberExpr>(S));
      const auto *E = dyn_cast_or_null<Expr>(S);
      std::optional<Access> Use = E ? accessAt({&Owner, E}) : std::nullopt;
      if (Use && Use->Does == Does)
        add({&Owner, Does == Access::Read ? E : Use->Value});
    }
  }

  bool stepForward(Site S) {
    // The other member of a union.
    if (isFpuType(S.E->getType()))
      return true;
    const Stmt *Parent = Body.parentOf(*S.Owner, *S.E);
    if (const VarDecl *Variable = localSetBy(Parent, S.E);
        Variable && isa<DeclStmt>(Parent)) {
      addAccesses(*S.Owner, *Variable, Access::Read);
    } else if (isa_and_nonnull<ReturnStmt>(Parent)) {
      for (Site Call : Calls.callsTo(*S.Owner))
        add(Call);
    }
    const auto *Outer = dyn_cast_or_null<Expr>(Parent);
    if (!Outer)
      return false;
    if (isa<CastExpr>(Outer) && isFpuType(Outer->getType()))
      return true;
    const auto *Choice = dyn_cast<ConditionalOperator>(Outer);
    if ((keepsWord(*Outer) && !(Choice && Choice->getCond() == S.E)) ||
        (isa<InitListExpr>(Outer) && Outer->getType()->isUnionType())) {
      add(S.at(Outer));
    } else if (const FunctionDecl *Callee = Calls.calleeOf(*Outer)) {
      for (const ParmVarDecl *Parameter : Callee->parameters())
        if (Inlining::argumentFor(*Parameter, *cast<CallExpr>(Outer)) == S.E)
          addAccesses(*Callee, *Parameter, Access::Read);
    } else if (std::optional<Access> Use = accessAt(S.at(Outer));
               Use && Use->Does == Access::Write) {
      if (const VarDecl *Variable = holderOf(*Use->Object))
        addAccesses(*S.Owner, *Variable, Access::Read);
    }
    return false;
  }

  void addValuesOf(const Decl &Owner, const VarDecl &Variable) {
    addAccesses(Owner, Variable, Access::Write);
    const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable);
    if (!Parameter)
      return add({&Owner, Variable.getInit()});
    for (Site Call : Calls.callsTo(Owner))
      add(Call.at(Inlining::argumentFor(*Parameter, *cast<CallExpr>(Call.E))));
  }

  bool stepBack(Site S) {
    if (isFpuType(S.E->getType()))
      return true;
    if (std::optional<Access> Use = accessAt(S)) {
      const VarDecl *Variable = holderOf(*Use->Object);
      if (Variable && Use->Does == Access::Read)
        addValuesOf(*S.Owner, *Variable);
    } else if (const FunctionDecl *Callee = Calls.calleeOf(*S.E)) {
      for (const Statement &Next : Body.statementsOf(*Callee))
        if (const auto *Return = dyn_cast<ReturnStmt>(Next.S))
          add({Callee, Return->getRetValue()});
    } else if (keepsWord(*S.E) || isa<InitListExpr>(S.E)) {
      for (const Stmt *Child :
           drop_begin(S.E->children(), isa<ConditionalOperator>(S.E)))
        add(S.at(dyn_cast_or_null<Expr>(Child)));
    }
    return false;
  }

  const Core &On;
  Model &M;
  Code &Body;
  Inlining &Calls;
  SmallVector<Site> Pending;
  llvm::SmallDenseSet<const Expr *, 16> Seen;
  llvm::SmallDenseSet<const VarDecl *> Variables;
};

} // namespace

bool passesThroughFpu(const Access &Use, Model &M) {
  const Core &On = M.get<Target>().coreOf(Use.Operation.Owner);
  if (!On.FloatArithmeticBytes)
    return false;
  WordSearch Search(On, M);
  if (Use.Does == Access::Read)
    return Search.reachesFpu(Use.Operation);
  if (Use.Does == Access::Write)
    return Search.leavesFpu(Use.Operation.at(Use.Value));
  // `*p *= 0.5f` converts both ways.
  const auto *Update = dyn_cast<CompoundAssignOperator>(Use.Operation.E);
  return Update && Search.isFpuType(Update->getComputationLHSType());
}

} // namespace clang::embedded_align
