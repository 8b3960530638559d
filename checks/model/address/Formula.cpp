// Builds a formula from the graph.

#include "checks/model/address/Formula.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::embedded_align {

/// The nodes expanded for the value, and for each guard. A node past these is
/// an unknown; one of the value's then gets a formula of its own.
constexpr unsigned ValueFuel = 40, GuardFuel = 48;

Formula::Formula(Guarded Value, Linker &Links) : Links(Links), Fuel(ValueFuel) {
  addPart(Value.Value);
  uint64_t Unknowns = 0;
  for (const Part &P : Parts) {
    Unknowns |= P.N->Unknowns;
    Terms[P.Term].TouchesValue = Terms[P.Term].Is != Term::Constant;
  }
  addGuards(Value.When, Unknowns);
  countUses();
}

/// Whether \p Merge chooses among paddings, as in `r ? 4 - r : 0`. Those mean
/// something only beside the value that `r` is the remainder of.
static bool isPadding(const Node &Merge) {
  return Merge.Is == Node::Merge && !Merge.IsCyclic &&
         Merge.Plays >= Node::Remainder && Merge.Plays != Node::WholeAddress &&
         (Merge.Plays == Node::LowBits ||
          any_of(Merge.Inputs, [](const Guarded &Input) {
            return Input.Value->Plays == Node::Remainder;
          }));
}

int Formula::addLeaf(const Node *N) {
  // A padding may have met the node already, as an unknown.
  auto [Known, IsNew] = TermOf.try_emplace(N);
  if (IsNew || Terms[Known->second].N != N ||
      Terms[Known->second].Is != Term::Unknown)
    Known->second = add({Term::Unknown, N});
  Leaves.push_back(N);
  return Terms[Known->second].Leaf = Leaves.size() - 1;
}

int Formula::addPart(const Node *N) {
  if (auto Known = PartOf.find(N); Known != PartOf.end())
    return Known->second;
  Part P{N};
  if (N->Is != Node::Constant && N->Is != Node::Source) {
    if (Fuel == 0 || (!N->Left && N->Is != Node::Call && !isPadding(*N))) {
      P.Leaf = addLeaf(N);
    } else if (N->Is != Node::Merge) {
      --Fuel;
      P.Left = addPart(N->Is == Node::Call ? Links.resultOf(*N) : N->Left);
      P.Right = N->Right ? addPart(N->Right) : -1;
    }
  }
  if (P.Leaf < 0) {
    unsigned Saved = std::exchange(Fuel, GuardFuel);
    if (P.Left >= 0)
      TermOf.erase(N);
    termOf(N);
    Fuel = Saved;
  }
  P.Term = TermOf[N];
  Parts.push_back(P);
  return PartOf[N] = Parts.size() - 1;
}

int Formula::add(Term T) {
  // Equal terms are one, so a guard on `p + n` bears on another `p + n`.
  if (T.Is == Term::Constant || T.Is == Term::Binary || T.Is == Term::Fit)
    for (auto [Index, Old] : llvm::enumerate(Terms))
      if (Old.Is == T.Is && Old.A == T.A && Old.B == T.B &&
          Old.Value == T.Value &&
          (T.Is == Term::Constant ||
           (Old.N->Type.Width == T.N->Type.Width &&
            Old.N->Type.IsSigned == T.N->Type.IsSigned)))
        return Index;
  Terms.push_back(T);
  return Terms.size() - 1;
}

int Formula::expandMerge(const Node &Merge) {
  constexpr unsigned MaxConditions = 3;
  int Result = -1;
  for (const Guarded &Input : Merge.Inputs) {
    int Choice = termOf(Input.Value);
    const Guard *G = Input.When;
    for (unsigned I = 0; G && I < MaxConditions; ++I, G = G->Previous)
      if (G->Is == Guard::Branch && G->Condition->mayTestAlignment())
        Choice =
            add({Term::When, &Merge, termOf(G->Condition), Choice, G->Holds});
    Result = Result < 0 ? Choice : add({Term::Either, &Merge, Result, Choice});
  }
  return Result;
}

int Formula::expand(const Node &N) {
  constexpr size_t MaxChoices = 4;
  if (N.Is == Node::Constant)
    return add({Term::Constant, &N, -1, -1, N.Value});
  if (Fuel == 0)
    return add({Term::Unknown, &N});
  --Fuel;
  SawDoubt |= N.Is == Node::Doubt;
  if (N.Left && N.isCopy())
    return termOf(N.Left);
  switch (N.Is) {
  case Node::Call:
    return termOf(Links.resultOf(N));
  case Node::Convert:
    return add({Term::Fit, &N, termOf(N.Left)});
  case Node::Assume:
    return add({Term::Assume, &N, termOf(N.Left), -1, N.Value});
  case Node::Binary:
    return add({Term::Binary, &N, termOf(N.Left), termOf(N.Right), N.Op});
  case Node::Merge:
    if (!N.IsCyclic && N.mayTestAlignment() && !N.Inputs.empty() &&
        N.Inputs.size() <= MaxChoices)
      return expandMerge(N);
    [[fallthrough]];
  default:
    return add({Term::Unknown, &N});
  }
}

int Formula::termOf(const Node *N) {
  if (auto Known = TermOf.find(N); Known != TermOf.end())
    return Known->second;
  int Index = expand(*N);
  return TermOf[N] = Index;
}

/// Collects the parameters, fields and functions that \p N is computed from.
static void collectNames(const Node *N,
                         llvm::SmallPtrSetImpl<const Decl *> &Out,
                         unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  if (!N || Depth == MaxDepth)
    return;
  if (N->Is == Node::Load)
    Out.insert(N->E->getReferencedDeclOfCallee());
  else if (N->Is == Node::Parameter || N->Is == Node::Call)
    Out.insert(N->Decl);
  else if (N->Is == Node::Source)
    Out.insert(N->From->Decl);
  else if (N->Is == Node::Merge && !N->Inputs.empty())
    collectNames(N->Inputs.front().Value, Out, Depth + 1);
  Out.erase(nullptr);
  collectNames(N->Left, Out, Depth + 1);
  collectNames(N->Right, Out, Depth + 1);
}

/// Whether the code under \p Use is in the mode that \p Test was made in: it
/// depends on the same things, or is in another function, where that is not
/// to be seen.
static bool sharesMode(const Guard *Use, const Guard &Test) {
  llvm::SmallPtrSet<const Decl *, 8> Tested, Used;
  collectNames(Test.Mode, Tested);
  for (; Use != &Test; Use = Use->Previous) {
    if (Use->Is == Guard::Departure)
      return true;
    collectNames(Use->Condition, Used);
  }
  return any_of(Tested, [&](const Decl *D) { return Used.contains(D); });
}

/// Whether \p Condition only compares pointers, as `p != NULL` does.
static bool comparesPointers(const Node &Condition) {
  return Condition.Type.isPointer() ||
         (Condition.Is == Node::Binary && Condition.Left->Type.isPointer() &&
          BinaryOperator::isComparisonOp(Condition.Op));
}

void Formula::addGuards(const Guard *When, uint64_t Unknowns) {
  constexpr unsigned MaxVisited = 256, MaxExpanded = 12, MaxWeak = 4;
  unsigned Visited = 0, Expanded = 0, Weak = 0;
  for (const Guard *G = When;
       G && Visited < MaxVisited && Expanded < MaxExpanded;
       G = G->Previous, ++Visited) {
    if (!G->Condition || !(G->Condition->Unknowns & Unknowns) ||
        comparesPointers(*G->Condition) ||
        (!G->Condition->mayTestAlignment() && ++Weak > MaxWeak) ||
        (G->Mode && !sharesMode(When, *G)))
      continue;
    ++Expanded;
    Fuel = GuardFuel;
    SawDoubt = G->Is == Guard::Partial;
    size_t Old = Terms.size();
    unsigned Condition = termOf(G->Condition);
    for (Term &T : drop_begin(Terms, Old))
      T.TouchesValue = (T.A >= 0 && Terms[T.A].TouchesValue) ||
                       (T.B >= 0 && Terms[T.B].TouchesValue);
    if (Terms[Condition].TouchesValue)
      Tests.push_back({Condition, G->Holds, SawDoubt});
  }
}

void Formula::countUses() {
  ++Terms[Parts.back().Term].Uses;
  for (const Test &T : Tests)
    ++Terms[T.Term].Uses;
  constexpr unsigned UsualBits = 3;
  bool Relates = false;
  for (const Term &T : llvm::reverse(Terms)) {
    if (!T.Uses)
      continue;
    for (int Operand : {T.A, T.B})
      if (Operand >= 0)
        ++Terms[Operand].Uses;
    if (T.Is != Term::Binary)
      continue;

    const Term &Fixed = Terms[Terms[T.B].Is == Term::Constant ? T.B : T.A];
    Relates |= T.N->Op == BO_Sub && T.N->Plays != Node::WholeAddress &&
               Fixed.Is != Term::Constant;
    if (Fixed.Is != Term::Constant)
      continue;
    Relates |= T.N->Op == BO_EQ || T.N->Op == BO_NE;
    // The low bits that the operator takes or leaves.
    uint64_t Operand = Fixed.Value, Bits = 0;
    if (T.N->Op == BO_And)
      Bits = Operand >> MaxSplitBits ? llvm::countr_zero(Operand)
                                     : llvm::bit_width(Operand);
    else if (T.N->Op == BO_Rem || T.N->Op == BO_Div)
      Bits = llvm::isPowerOf2_64(Operand) ? llvm::Log2_64(Operand) : 0;
    else if (T.N->Op == BO_Shl && Operand < T.N->Type.Width)
      Bits = T.N->Type.Width - Operand;
    if (Bits <= MaxSplitBits)
      SplitBits = std::max<unsigned>(SplitBits, Bits);
  }
  HasMask = SplitBits;
  if (!HasMask && Relates)
    SplitBits = UsualBits;
}

} // namespace clang::embedded_align
