#include "checks/model/address/Solver.h"
#include "checks/model/address/AddressSet.h"
#include <set>

namespace clang::embedded_align {

/// The combinations of its leaves' addresses that a formula is evaluated for.
constexpr size_t MaxCombinations = 64;

/// One of the formulas whose union is a leaf's value.
struct Solver::Equation {
  const Node *Leaf;
  std::unique_ptr<Formula> F;
  /// The addresses of F's leaves when it was last evaluated.
  LeafSets Seen = {};
};

std::optional<Address> Solver::evaluateOnce(Formula &F,
                                            ArrayRef<Address> Leaves) {
  SmallVector<llvm::KnownBits, 4> LeafBits;
  for (const Address &Leaf : Leaves)
    LeafBits.push_back(Leaf.Bits);
  std::optional<Formula::Result> Found = F.evaluate(
      LeafBits, any_of(Leaves, [](const Address &A) { return A.IsDoubtful; }));
  if (!Found)
    return std::nullopt;

  SmallVector<Address, 8> Parts;
  for (const Formula::Part &P : F.parts())
    Parts.push_back(
        P.Leaf >= 0 ? Leaves[P.Leaf]
                    : Trails.follow(*P.N, F.plainBits(P),
                                    P.Left >= 0 ? &Parts[P.Left] : nullptr,
                                    P.Right >= 0 ? &Parts[P.Right] : nullptr));
  Address Result = Parts.back();
  llvm::Align Unguarded = Result.alignment();
  Result.IsDoubtful |= Found->IsDoubtful;
  Result.Bits = Found->Bits;
  Result.WasTested |= F.hasGuards() && Result.alignment() > Unguarded;
  return Result;
}

static bool hasSeveralRemainders(const AddressSet &Set) {
  return any_of(Set, [&](const Address &A) {
    return A.remainder(llvm::Align(8)) != Set.front().remainder(llvm::Align(8));
  });
}

/// Leaves out the combinations that \p Seen had, and brings it up to date.
AddressSet Solver::evaluate(Formula &F, LeafSets &Seen) {
  LeafSets Sets;
  size_t Combinations = 1;
  for (const Node *Leaf : F.leaves()) {
    AddressSet Set = Values.lookup(Leaf);
    if (Set.empty())
      return {};
    if (!Sets.empty() && Combinations * Set.size() > MaxCombinations)
      Set = collapse(Set, /*KeepOrigins=*/false);
    Combinations *= Set.size();
    Sets.push_back(std::move(Set));
  }
  // Which remainders of two leaves go together is not known.
  bool IsDoubtful = count_if(Sets, hasSeveralRemainders) > 1;

  AddressSet Out;
  SmallVector<Address, 2> Chosen;
  for (size_t Combination = 0; Combination < Combinations; ++Combination) {
    Chosen.clear();
    size_t Rest = Combination;
    bool IsNew = Seen.empty();
    for (auto [Leaf, Set] : llvm::enumerate(Sets)) {
      size_t Member = Rest % Set.size();
      Rest /= Set.size();
      Chosen.push_back(Set[Member]);
      IsNew = IsNew || Member >= Seen[Leaf].size() ||
              hasWidened(Seen[Leaf][Member], Set[Member]);
    }
    if (!IsNew)
      continue;
    if (std::optional<Address> Result = evaluateOnce(F, Chosen)) {
      Result->IsDoubtful |= IsDoubtful;
      include(Out, *Result);
    }
  }
  Seen = std::move(Sets);
  return Out;
}

std::vector<Solver::Equation> Solver::discover(ArrayRef<const Node *> Roots) {
  std::vector<Equation> Ordered;
  // Depth first without recursion: a chain of calls can be thousands long. An
  // equation is listed after those of its leaves, cycles aside.
  std::vector<Equation> Stack;
  auto Push = [&](ArrayRef<const Node *> Leaves) {
    for (const Node *Leaf : llvm::reverse(Leaves))
      Stack.push_back({Leaf, nullptr});
  };
  Push(Roots);
  while (!Stack.empty()) {
    Equation Top = std::move(Stack.back());
    Stack.pop_back();
    if (Top.F) {
      Ordered.push_back(std::move(Top));
      continue;
    }
    if (!Values.try_emplace(Top.Leaf).second)
      continue;
    // Any other node is a leaf only because a formula ended there.
    Guarded Itself{const_cast<Node *>(Top.Leaf)};
    bool IsCut = Top.Leaf->Left || Top.Leaf->Is == Node::Call;
    for (const Guarded &Input :
         llvm::reverse(IsCut ? ArrayRef(Itself) : Links.inputsOf(*Top.Leaf))) {
      auto F = std::make_unique<Formula>(Input, Links);
      ArrayRef<const Node *> Leaves = F->leaves();
      Stack.push_back({Top.Leaf, std::move(F)});
      Push(Leaves);
    }
  }
  return Ordered;
}

void Solver::settle(std::vector<Equation> &Equations) {
  llvm::DenseMap<const Node *, SmallVector<unsigned, 2>> Users;
  std::set<unsigned> Work;
  for (auto [Index, E] : llvm::enumerate(Equations)) {
    Work.insert(Work.end(), Index);
    for (const Node *Leaf : E.F->leaves())
      Users[Leaf].push_back(Index);
  }
  // In sweeps, so that a long cycle is not restarted for each change.
  for (auto Next = Work.begin(); !Work.empty();) {
    if (Next == Work.end())
      Next = Work.begin();
    unsigned Index = *Next;
    Work.erase(Next);
    Equation &E = Equations[Index];
    AddressSet Found = evaluate(*E.F, E.Seen);
    if (E.Leaf->EndsLoop) {
      // What is collapsed must be all that the loop leaves, each time.
      Found = collapse(Found, /*KeepOrigins=*/true);
      E.Seen.clear();
    }
    bool Changed = false;
    AddressSet &Known = Values[E.Leaf];
    for (const Address &A : Found)
      Changed |= include(Known, A);
    if (auto Affected = Users.find(E.Leaf); Changed && Affected != Users.end())
      Work.insert(Affected->second.begin(), Affected->second.end());
    Next = Work.upper_bound(Index);
  }
}

AddressSet Solver::solve(Guarded Value) {
  Formula F(Value, Links);
  std::vector<Equation> Equations = discover(F.leaves());
  settle(Equations);
  LeafSets Nothing;
  AddressSet Found = evaluate(F, Nothing);
  llvm::erase_if(Found, [&](const Address &A) { return Trails.isNull(A); });
  return Found;
}

} // namespace clang::embedded_align
