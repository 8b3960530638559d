#include "checks/model/address/Path.h"
#include "checks/model/address/AddressTests.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {
namespace {

/// How many paths a value is split into, in a plain and in a thorough search.
constexpr unsigned MaxPaths = 8, MaxThoroughPaths = 192;
/// The nodes followed for the value, in its own function and in all, and for
/// each guard. One past these is a leaf of the value, or an unknown of a guard.
constexpr unsigned OwnFuel = 40, ValueFuel = 256, GuardFuel = 48;
constexpr unsigned MaxCallDepth = 5;

/// One call of a function.
struct Frame {
  /// Where Arguments are computed. Null if the caller is still to be chosen.
  const Frame *Caller = nullptr;
  ArrayRef<Guarded> Arguments = {};
  unsigned Depth = 0;
};

/// A place where paths part. Without a selector it is the choice of the frame's
/// caller, and without a frame, whether places that are read again change.
using Fork = std::pair<const Frame *, const Node *>;
using Choices = SmallVector<std::pair<Fork, unsigned>, 4>;

/// What a fork decides, in the order in which forks are taken.
enum Decides { Rereads, Test, CallResult, Value, Caller, Flag, Nothing };

/// What the paths of one value share.
struct Search {
  Linker &Links;
  PathSearch How;
  unsigned PathsLeft;
  Frame Root = {};
  /// By the frame that each is reached from, and the arguments of the call.
  std::map<std::pair<const Frame *, const Guarded *>, Frame> Frames = {};
};

class PathBuilder {
public:
  PathBuilder(Search &Shared, const Choices &Chosen)
      : Shared(Shared), Links(Shared.Links), Chosen(Chosen),
        TakesGuards(Shared.How.IsWorthSplitting || Shared.How.HasAnyCaller) {}

  /// Returns false if the conditions of the path cannot hold together.
  bool build(Guarded Value);

  Path Built;
  /// The fork to take next, and the number of its ways.
  Decides Rank = Nothing;
  Fork Open;
  unsigned Ways = 0;

private:
  using Use = std::pair<const Frame *, const Node *>;

  std::optional<unsigned> choose(Fork At, size_t Count, Decides Matters);
  void addGuards(const Frame *In, const Guard *When, const Node &Guarded);
  bool requireGuards(const Frame *In, const Guard *When, uint64_t Unknowns);
  std::optional<Use> intoMerge(const Frame *In, const Node &N,
                               const Node &Merge);
  std::optional<Use> intoCaller(const Frame *In, const Node &Parameter);
  std::optional<Use> intoCallee(const Frame *In, const Node &Call);
  Use intoRead(const Frame *In, const Node &Repeat);
  std::optional<Use> standIn(const Frame *In, const Node &N);
  const Node *leafFor(const Frame *In, const Node &N);
  int add(const Frame *In, const Node *N);

  Search &Shared;
  Linker &Links;
  const Choices &Chosen;
  bool TakesGuards, IsInValue = true;
  unsigned Fuel = ValueFuel;
  /// The integer parameter whose range is asked for, as in Node::Parameters.
  uint16_t Ranged = 0;
  llvm::SmallDenseMap<Use, int, 32> Known;
  SmallVector<std::tuple<const Frame *, const Guard *, uint64_t>> Pending;
  llvm::SmallDenseSet<std::pair<const Frame *, const Guard *>, 16> Required;
};

} // namespace

/// The way that the path takes at a fork, or nothing if it leaves that open.
std::optional<unsigned> PathBuilder::choose(Fork At, size_t Count,
                                            Decides Matters) {
  if (Count == 1)
    return 0;
  for (auto [Taken, Way] : Chosen)
    if (Taken == At)
      return Way;
  if (Count && Matters < Rank &&
      (Count <= Shared.PathsLeft || Matters == Rereads)) {
    Rank = Matters;
    Open = At;
    Ways = Count;
  }
  return std::nullopt;
}

/// Notes the guards that hold where \p Guarded is used.
void PathBuilder::addGuards(const Frame *In, const Guard *When,
                            const Node &Guarded) {
  constexpr unsigned MaxVisited = 256;
  if (!When)
    return;
  Pending.emplace_back(In, When, Guarded.Unknowns);
  for (unsigned I = 0; IsInValue && When && I < MaxVisited;
       ++I, When = When->Previous)
    if (const Node &Condition = *When->Condition;
        Condition.mayTestAlignment() && Condition.Unknowns & Guarded.Unknowns) {
      TakesGuards = true;
      Built.TestsAddress |= Condition.Holds == Node::AddressBits;
    }
}

bool PathBuilder::requireGuards(const Frame *In, const Guard *When,
                                uint64_t Unknowns) {
  constexpr unsigned MaxVisited = 256, MaxUnrelated = 12, MaxRequired = 64;
  for (unsigned I = 0; When && I < MaxVisited && Required.size() < MaxRequired;
       ++I, When = When->Previous) {
    const Node *Condition = When->Condition;
    if ((I >= MaxUnrelated && !(Condition->Unknowns & Unknowns)) ||
        !Required.insert({In, When}).second)
      continue;
    Fuel = GuardFuel;
    int Part = add(In, Condition);
    if (!Built.Bits.require(Built.Parts[Part].Term, When->Holds))
      return false;
  }
  return true;
}

/// \p Merge has the inputs of \p N, and is \p N itself unless that is a load.
std::optional<PathBuilder::Use>
PathBuilder::intoMerge(const Frame *In, const Node &N, const Node &Merge) {
  auto IsFixed = [](Guarded Input) {
    return Input.Value->Is == Node::Constant;
  };
  Decides Matters = any_of(Merge.Inputs, IsFixed) ? Flag : Nothing;
  // A guard on a parameter that has been clamped is a guard on its argument.
  if (N.mayTestAlignment() || (In == &Shared.Root && N.Parameters & Ranged))
    Matters = Test;
  else if (IsInValue)
    Matters = In->Caller && N.Parameters ? CallResult : Value;
  std::optional<unsigned> Way =
      choose({In, N.Selector}, Merge.Inputs.size(), Matters);
  if (!Way)
    return std::nullopt;
  addGuards(In, Merge.Inputs[*Way].When, *Merge.Inputs[*Way].Value);
  return Use{In, Merge.Inputs[*Way].Value};
}

std::optional<PathBuilder::Use> PathBuilder::intoCaller(const Frame *In,
                                                        const Node &Parameter) {
  const Frame *Outer = In->Caller;
  ArrayRef<Guarded> Arguments = In->Arguments;
  if (!Outer) {
    if (Links.endsAt(Parameter))
      return Use{In, Links.unknownFor(Parameter)};
    if (!Shared.How.IsWorthSplitting || In->Depth == MaxCallDepth)
      return std::nullopt;
    // A pointer in a guard is seldom more than compared with null.
    Decides Matters = IsInValue                    ? Caller
                      : Parameter.Type.isPointer() ? Nothing
                                                   : Flag;
    auto IsChosen = [&](auto Taken) {
      return Taken.first == Fork{In, nullptr};
    };
    if (Matters == Nothing && none_of(Chosen, IsChosen))
      return std::nullopt;
    ArrayRef<ArrayRef<Guarded>> Calls = Links.callsTo(*Parameter.Owner);
    std::optional<unsigned> Way = choose({In, nullptr}, Calls.size(), Matters);
    if (!Way)
      return std::nullopt;
    Arguments = Calls[*Way];
    Outer = &Shared.Frames
                 .try_emplace({In, Arguments.begin()},
                              Frame{nullptr, {}, In->Depth + 1})
                 .first->second;
  }
  const Node *Argument = Parameter.Position < Arguments.size()
                             ? Arguments[Parameter.Position].Value
                             : nullptr;
  if (!Argument)
    return Use{In, Links.unknownFor(Parameter)};
  if (!In->Caller)
    addGuards(Outer, Arguments.front().When, *Argument);
  return Use{Outer, Argument};
}

std::optional<PathBuilder::Use> PathBuilder::intoCallee(const Frame *In,
                                                        const Node &Call) {
  if (!IsInValue && !Call.mayTestAlignment() &&
      !Links.model().get<AddressTests>().isHelper(
          *cast<FunctionDecl>(Call.Decl)))
    return std::nullopt;
  const Node *Result = Links.resultOf(Call);
  if (!Result || (In->Depth >= MaxCallDepth && Result->Parameters))
    return Use{In, Links.unknownFor(Call, /*GaveUp=*/Result)};
  return Use{&Shared.Frames
                  .try_emplace({In, Call.Inputs.begin() + 1},
                               Frame{In, Call.Inputs, In->Depth + 1})
                  .first->second,
             Result};
}

PathBuilder::Use PathBuilder::intoRead(const Frame *In, const Node &Repeat) {
  // Unless a guard is about the first read, the second tells as much.
  if (!TakesGuards && Repeat.Left->Is == Repeat.Right->Is)
    return {In, Repeat.Right};
  std::optional<unsigned> IsChanged = choose({}, 2, Rereads);
  Built.NeedsUnseenWrite = IsChanged == 1U;
  Built.SkipsUnseenWrite |=
      IsChanged == 0U && IsInValue && Repeat.Left->Is != Node::Load;
  return {In, IsChanged == 0U ? Repeat.Left : Repeat.Right};
}

/// The node that \p N is on this path, if it is another.
std::optional<PathBuilder::Use> PathBuilder::standIn(const Frame *In,
                                                     const Node &N) {
  switch (N.Is) {
  case Node::Merge:
    return intoMerge(In, N, N);
  case Node::Load:
    if (!N.Selector)
      return std::nullopt;
    return intoMerge(In, N, *Links.contentsOf(N));
  case Node::Parameter:
    return intoCaller(In, N);
  case Node::Call:
    return intoCallee(In, N);
  case Node::Repeat:
    return intoRead(In, N);
  default:
    return std::nullopt;
  }
}

const Node *PathBuilder::leafFor(const Frame *In, const Node &N) {
  if (!IsInValue ||
      (Shared.How.HasAnyCaller && N.Is == Node::Parameter && !In->Caller))
    return nullptr;
  if (N.Is == Node::Load)
    return Links.contentsOf(N);
  // As a leaf, it would have the addresses that other calls pass.
  if (In->Caller && N.Parameters && N.Holds == Node::WholeAddress)
    return Links.unknownFor(N, /*GaveUp=*/true);
  return &N;
}

int PathBuilder::add(const Frame *In, const Node *N) {
  if (auto Found = Known.find({In, N}); Found != Known.end())
    return Found->second;
  Formula &Bits = Built.Bits;
  auto TermOf = [&](int Part) { return Built.Parts[Part].Term; };
  bool IsPlain = IsInValue && !In->Caller && !Shared.How.IsWorthSplitting;
  bool HasFuel = Fuel > (IsPlain ? ValueFuel - OwnFuel : 0);
  Path::Part P{N};
  if (N->Is == Node::Constant) {
    P.Term = Bits.constant(N->Value, N->Type);
  } else if (N->Is == Node::Source) {
    P.Term = Bits.unknown(ownBits(*N), N->Type);
  } else if (std::optional<Use> Other =
                 HasFuel ? standIn(In, *N) : std::nullopt) {
    --Fuel;
    P.Left = add(Other->first, Other->second);
    P.Term = Bits.convert(TermOf(P.Left), N->Type);
  } else if (HasFuel && N->Left) {
    --Fuel;
    P.Left = add(In, N->Left);
    P.Right = N->Right ? add(In, N->Right) : -1;
    P.Term = N->Right
                 ? Bits.binary(N->Op, TermOf(P.Left), TermOf(P.Right), N->Type)
             : N->Is == Node::Assume ? Bits.assume(TermOf(P.Left), N->Promised)
                                     : Bits.convert(TermOf(P.Left), N->Type);
  } else {
    P.Leaf = leafFor(In, *N);
    P.Term = Bits.unknown(llvm::KnownBits(64), N->Type);
  }
  Built.Parts.push_back(P);
  return Known[{In, N}] = Built.Parts.size() - 1;
}

bool PathBuilder::build(Guarded Value) {
  if (Shared.How.HasAnyCaller && !Value.Value->Type.isPointer())
    Ranged = Value.Value->Parameters;
  addGuards(&Shared.Root, Value.When, *Value.Value);
  add(&Shared.Root, Value.Value);
  size_t ValueParts = Built.Parts.size();
  IsInValue = false;
  for (size_t Next = 0; TakesGuards && Next < Pending.size(); ++Next)
    if (auto [In, When, Unknowns] = Pending[Next];
        !requireGuards(In, When, Unknowns))
      return false;
  Built.Parts.resize(ValueParts);
  Built.Parts.shrink_to_fit();
  Built.Bits.finish(Built.Parts.back().Term);
  return true;
}

std::vector<Path> findPaths(Guarded Value, Linker &Links, PathSearch How) {
  Search Shared{Links, How,
                How.IsWorthSplitting || How.HasAnyCaller ? MaxThoroughPaths
                                                         : MaxPaths};
  std::vector<Path> Found;
  SmallVector<Choices, 1> Queue(1);
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    Choices Chosen = std::move(Queue[Next]);
    PathBuilder Builder(Shared, Chosen);
    if (!Builder.build(Value))
      continue;
    bool Splits = Builder.Rank <= CallResult;
    // What a call gives is known only path by path.
    if (How.IsWorthSplitting && Builder.Rank != Nothing)
      Splits = (Splits && Shared.PathsLeft + MaxPaths > MaxThoroughPaths) ||
               How.IsWorthSplitting(Builder.Built);
    if (!Splits) {
      Found.push_back(std::move(Builder.Built));
      continue;
    }
    Shared.PathsLeft -= std::min(Shared.PathsLeft, Builder.Ways);
    for (unsigned Way = 0; Way < Builder.Ways; ++Way)
      Queue.emplace_back(Chosen).emplace_back(Builder.Open, Way);
  }
  return Found;
}

} // namespace clang::embedded_align
