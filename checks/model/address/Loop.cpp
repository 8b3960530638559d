#include "checks/model/address/Loop.h"
#include "checks/model/Code.h"
#include "checks/model/address/Cell.h"
#include "clang/AST/ExprCXX.h"

namespace clang::embedded_align {

static const DeclRefExpr *outermostName(const Expr *LValue) {
  while (const Expr *Outer = enclosingObject(*LValue))
    LValue = Outer;
  return dyn_cast<DeclRefExpr>(LValue);
}

static const VarDecl *localVariable(const DeclRefExpr *Name) {
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() &&
                 !Variable->getType()->isReferenceType()
             ? Variable->getCanonicalDecl()
             : nullptr;
}

Loop::Loop(const CFGBlock &Head, ArrayRef<const CFGBlock *> Latches) {
  Blocks.insert(&Head);
  SmallVector<const CFGBlock *> Work(Latches);
  while (!Work.empty()) {
    const CFGBlock *Block = Work.pop_back_val();
    if (!Blocks.insert(Block).second)
      continue;
    IsIrreducible |= Block == &Head.getParent()->getEntry();
    for (const CFGBlock *Before : Block->preds())
      if (Before)
        Work.push_back(Before);
  }

  // A name that is neither loaded nor assigned gives its address away.
  llvm::SmallDenseMap<const DeclRefExpr *, bool, 32> IsAccessed;
  for (const CFGBlock *Block : Blocks)
    for (const CFGElement &Element : *Block) {
      std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
      if (!Statement)
        continue;
      const Stmt *S = Statement->getStmt();
      const auto *E = dyn_cast<Expr>(S);
      if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
        IsAccessed.try_emplace(Name, false);
      } else if (std::optional<Access> Use =
                     E ? accessAt({nullptr, E}) : std::nullopt) {
        const DeclRefExpr *Name = outermostName(Use->Object);
        IsAccessed[Name] = true;
        if (Use->Does == Access::Read)
          continue;
        const VarDecl *Variable = localVariable(Name);
        Assigned.insert(Variable);
        WritesMemory |= !Variable;
      } else {
        WritesMemory |=
            isa<CallExpr, CXXConstructExpr, CXXNewExpr, AtomicExpr, AsmStmt>(S);
      }
    }
  for (auto [Name, Accessed] : IsAccessed)
    if (const VarDecl *Variable = Accessed ? nullptr : localVariable(Name))
      Addressed.insert(Variable);
}

namespace {

/// A variable that is Start plus Step for each trip.
struct Progression {
  Node *Start;
  int64_t Step;
  const Expr *Stepped;
};

using Progressions = llvm::SmallDenseMap<Node *, Progression>;

} // namespace

static std::optional<Progression> progressionOf(Node &Head, ValueGraph &Graph) {
  std::optional<int64_t> Step;
  for (const Guarded &Input : drop_begin(Head.Inputs)) {
    SymbolicAddress Next = Graph.decompose(Input.Value);
    if (Next.Base != &Head || (Step && *Step != Next.Offset))
      return std::nullopt;
    for (const Node *N = Input.Value; N != &Head; N = N->Left)
      if (N->Is == Node::Doubt)
        return std::nullopt;
    Step = Next.Offset;
  }
  if (!Step)
    return std::nullopt;
  return Progression{Head.Inputs.front().Value, *Step,
                     Head.Inputs.back().Value->E};
}

/// The trips made before \p Condition fails, for `i < n`, `i != n` and `n--`.
static Node *tripsUntil(Node *Condition, const Progressions &Variables,
                        unsigned LastOutside, ValueGraph &Graph) {
  Shape Count = Graph.offsetShape();
  Node *Counter = Condition, *Limit = Graph.constant(0, Count);
  BinaryOperatorKind Op = BO_NE;
  if (Condition->is(BO_LT) || Condition->is(BO_GT) || Condition->is(BO_NE)) {
    Counter = Condition->Left;
    Limit = Condition->Right;
    Op = Condition->Op;
  }
  SymbolicAddress Now = Graph.decompose(Counter);
  Node *Bound = Graph.decompose(Limit).Base;
  auto Found = Variables.find(Now.Base);
  if (Found == Variables.end() || (Bound && Bound->Number > LastOutside))
    return nullptr;
  const Progression &P = Found->second;
  Node *First =
      Graph.binary(BO_Add, P.Start, Graph.constant(Now.Offset, Count), Count);
  Node *Trips = nullptr;
  if (P.Step == 1 && Op != BO_GT)
    Trips = Graph.binary(BO_Sub, Limit, First, Count);
  else if (P.Step == -1 && Op != BO_LT)
    Trips = Graph.binary(BO_Sub, First, Limit, Count);
  if (!Trips)
    return nullptr;
  // A counter that starts past its limit makes no trip at all.
  if (Trips->Is != Node::Constant)
    return Graph.doubt(Trips);
  return Trips->Value >= 0 ? Trips : nullptr;
}

static Node *after(Node *Trips, const Progression &P, Shape Type,
                   ValueGraph &Graph) {
  Shape Count = Graph.offsetShape();
  Node *Moved =
      Graph.binary(BO_Mul, Trips, Graph.constant(P.Step, Count), Count);
  return Graph.binary(BO_Add, P.Start, Moved, Type, P.Stepped);
}

void Loop::relateSteps(ValueGraph &Graph) {
  Progressions Variables;
  for (const Carried &Change : Changes)
    if (std::optional<Progression> P = progressionOf(*Change.At.Value, Graph))
      Variables.try_emplace(Change.At.Value, *P);
  if (IsIrreducible || Variables.empty())
    return;

  for (Node *Exit : Exits) {
    Guarded &Last = Exit->Inputs.front();
    const Guard *Test = Last.When;
    if (!Test || Test->Is != Guard::Branch || Test->Holds ||
        !Continues.contains(Test->Condition))
      continue;
    SymbolicAddress End = Graph.decompose(Last.Value);
    auto Found = Variables.find(End.Base);
    if (Found == Variables.end())
      continue;
    if (Node *Trips =
            tripsUntil(Test->Condition, Variables, LastOutside, Graph)) {
      Last.Value = Graph.binary(
          BO_Add, after(Trips, Found->second, Exit->Type, Graph),
          Graph.constant(End.Offset, Graph.offsetShape()), Exit->Type);
      Exit->EndsLoop = false;
    }
  }

  Shape Count = Graph.offsetShape();
  Node *Trips = Graph.merge({}, Count);
  Trips->IsCyclic = true;
  Trips->Inputs = Graph.copy(
      {{Graph.constant(0, Count)},
       {Graph.binary(BO_Add, Trips, Graph.constant(1, Count), Count)}});
  for (const Carried &Change : Changes) {
    Node *Head = Change.At.Value;
    auto Found = Variables.find(Head);
    if (Found == Variables.end())
      continue;
    // Users of the head were made with its filter and its number.
    Node Related = *after(Trips, Found->second, Head->Type, Graph);
    Related.Unknowns = Head->Unknowns;
    Related.Number = Head->Number;
    *Head = Related;
  }
}

} // namespace clang::embedded_align
