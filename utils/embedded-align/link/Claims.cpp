#include "utils/embedded-align/link/Claims.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align::tool {
namespace {

using Edge = ProgramGraph::Edge;

/// How many calls deep a result is kept apart from those of other calls.
constexpr size_t MaxCallDepth = 4;
/// How many claims on one entity keep their conditions.
constexpr unsigned MaxConditional = 64;
/// The steps at each end of a trail that are kept.
constexpr size_t KeptAtEachEnd = 4;

/// A claim on its way.
struct Pursuit {
  Key On;
  const Claim *Made;
  /// The units that it has been in.
  UnitMask Units;
  /// The last supply on the way, and the pursuit that reached it.
  const Edge *Step = nullptr;
  const Pursuit *Before = nullptr;

  int64_t Offset = 0;
  Passage Through = Passage::Calls;
  bool IsSure = false, IsDispatched = false, IsRelayed = false;
  /// The first field or global on the way that has several suppliers.
  Key Mixed = 0;
  /// It has left the units that have the access.
  bool IsAbroad = false;
  /// It comes from one of several functions behind a pointer, which would be
  /// reported for taking any bytes. If some caller has such bytes, it is that
  /// function which is unlike the others, and the finding stays with it.
  bool IsOneOfSeveral = false;
  std::vector<ArgumentRange> Only = {};

  /// If there are any, it is only about these variables: as the holders of the
  /// field On, or as what the argument Sibling points into.
  SmallVector<Key, 0> Holders = {};
  Key Sibling = 0;
  /// It is only about these calls, the innermost last: a unit, and a position
  /// in its Shard::Calls.
  SmallVector<std::pair<unsigned, unsigned>, 0> Calls = {};

  bool isConditional() const { return !Holders.empty() || !Calls.empty(); }
};

class Pursuer {
public:
  Pursuer(const ProgramGraph &Graph, const ProgramContents &Held,
          ProgramClaims &Out)
      : Graph(Graph), Held(Held), Out(Out) {}

  void run();

private:
  const Argument *argument(unsigned Unit, unsigned Call, Key To) const;
  bool mayBeAmong(Key Holder, ArrayRef<Key> Holders) const;
  bool defines(unsigned Unit, Key Function) const;
  bool hasSeveralSuppliers(Key Cell) const;
  void enter(Pursuit P, const Source &From, unsigned Unit);
  void record(Key Under, const Pursuit &P);
  bool narrow(Pursuit &P, const Edge &E) const;
  void follow(const Pursuit &P, const Edge &E);
  void holdDefinition(Pursuit P);

  const ProgramGraph &Graph;
  const ProgramContents &Held;
  ProgramClaims &Out;
  /// Breadth first, so that each claim gets its shortest trail.
  std::deque<Pursuit> Queue;
  llvm::DenseSet<std::pair<Key, uint64_t>> Pursued, Recorded;
  llvm::DenseMap<Key, unsigned> Conditional;
  llvm::DenseSet<Key> Unchecked;
};

} // namespace

/// Claims that agree in this get the same findings, but for their words.
static uint64_t digestOf(const Pursuit &P, bool WithConditions) {
  const Claim &C = *P.Made;
  ByteWriter Bytes;
  Bytes.write(C.Check, C.Required, C.Needed, C.As, C.IsBeyondType,
              P.Offset & (C.required().value() - 1), P.Through, P.IsSure,
              P.IsDispatched, P.IsRelayed, P.IsAbroad, P.IsOneOfSeveral,
              P.Only);
  if (WithConditions)
    Bytes.write(P.Holders, P.Sibling, P.Calls);
  return llvm::xxh3_64bits(Bytes.take());
}

const Argument *Pursuer::argument(unsigned Unit, unsigned Call, Key To) const {
  const auto &Calls = Graph.Shards[Unit].Calls;
  if (Call && Call <= Calls.size())
    for (const Argument &Given : Calls[Call - 1])
      if (Given.To == To)
        return &Given;
  return nullptr;
}

bool Pursuer::mayBeAmong(Key Holder, ArrayRef<Key> Holders) const {
  SmallVector<Key, 0> Objects = Held.objectsOf(Holder);
  return Objects.empty() || llvm::any_of(Objects, [&](Key Object) {
           return llvm::is_contained(Holders, Object);
         });
}

bool Pursuer::defines(unsigned Unit, Key Function) const {
  auto Found = Graph.Definitions.find(Function);
  return Found != Graph.Definitions.end() &&
         llvm::is_contained(llvm::make_first_range(Found->second), Unit);
}

bool Pursuer::hasSeveralSuppliers(Key Cell) const {
  const auto *Found = Graph.Vertices.find(Cell);
  if (Found == Graph.Vertices.end())
    return false;
  ArrayRef<Edge> All = Found->second.Supplies;
  return llvm::any_of(All, [&](const Edge &E) {
    return E.What->Site != All.front().What->Site;
  });
}

/// Goes on with \p P at the entity that \p From reads in \p Unit.
void Pursuer::enter(Pursuit P, const Source &From, unsigned Unit) {
  P.On = From.Of;
  P.Offset += From.Offset;
  P.Through = std::max(
      {P.Through, From.Through,
       From.Stride < Log2(P.Made->wanted()) ? Passage::Field : Passage::Calls});
  P.IsSure &= P.Through == Passage::Calls;
  if (slotOf(P.On) == Entity::Contents) {
    if (!P.Mixed && hasSeveralSuppliers(P.On))
      P.Mixed = P.On;
    P.IsRelayed |= P.Mixed && P.Mixed != P.On;
    // Within the calls that led here, the holder is their argument.
    Key Holder = From.Holder;
    for (auto [In, Call] : llvm::reverse(P.Calls))
      if (const Argument *Given = argument(In, Call, Holder))
        Holder = Given->Base;
    P.Holders = Held.objectsOf(Holder);
    P.Calls.clear();
  } else if (slotOf(P.On) == Entity::Result && From.Call) {
    if (P.Calls.size() == MaxCallDepth)
      P.Calls.erase(P.Calls.begin());
    P.Calls.emplace_back(Unit, From.Call);
  }
  if (slotOf(P.On) >= Entity::Itself) {
    P.Only.clear();
    P.Sibling = 0;
    if (slotOf(P.On) == Entity::Result)
      P.Holders.clear();
  }
  // Each call of an allocator needs a pursuit of its own, but only a short one.
  unsigned Limit = MaxConditional * (P.Calls.empty() ? 1 : MaxConditional);
  if ((P.isConditional() || !P.Only.empty()) && Conditional[P.On] >= Limit) {
    P.Holders.clear();
    P.Calls.clear();
    P.Only.clear();
    P.Sibling = 0;
    P.IsSure = false;
  }
  if (!Pursued.insert({P.On, digestOf(P, true)}).second)
    return;
  Conditional[P.On] += P.isConditional() || !P.Only.empty();
  Queue.push_back(std::move(P));
}

void Pursuer::record(Key Under, const Pursuit &P) {
  if (!Recorded.insert({Under, digestOf(P, false)}).second)
    return;
  Claim &What = Out.Of[Under].emplace_back(*P.Made, P.Units).first;
  What.Offset = P.Offset;
  What.Through = P.Through;
  What.IsSure = P.IsSure;
  What.IsDispatched = P.IsDispatched;
  What.IsRelayed = P.IsRelayed;
  What.Only = P.Only;
  if (P.IsAbroad)
    What.Home = 0;
  if (P.IsOneOfSeveral) {
    What.Required = Log2(What.wanted());
    What.Needed = 0;
  }
  std::vector<const Edge *> Steps;
  for (const Pursuit *Back = &P; Back->Step; Back = Back->Before)
    if (!Back->Step->IsIndirect)
      Steps.push_back(Back->Step);
  if (Steps.size() > 2 * KeptAtEachEnd)
    Steps.erase(Steps.begin() + KeptAtEachEnd, Steps.end() - KeptAtEachEnd);
  for (const Edge *Step : llvm::reverse(Steps))
    What.Trail.insert(What.Trail.begin(), Graph.remarkOn(*Step));
}

/// Restates the conditions of \p P for the code that has \p E. Returns false if
/// they rule that supply out.
bool Pursuer::narrow(Pursuit &P, const Edge &E) const {
  const Supply &S = *E.What;
  Key Reader = withSlot(S.From.Of, 0);
  // Whether \p Other is a parameter of the function that passes its own on.
  auto IsBeside = [&](Key Other) {
    return slotOf(S.From.Of) < Entity::Itself &&
           slotOf(Other) < Entity::Itself && withSlot(Other, 0) == Reader;
  };
  if (E.IsIndirect) {
    P.IsDispatched |= slotOf(S.To) != Entity::Result;
    const Usage &As = P.Made->As;
    P.IsOneOfSeveral |=
        Graph.isOneOfSeveral(E) && P.Through == Passage::Calls &&
        !P.Made->IsBeyondType && As.Is >= Usage::Number &&
        (!As.IsUntyped || (As.IsWalked && As.Is == Usage::Number));
    P.IsSure = false;
    P.Sibling = P.Sibling ? withSlot(Reader, slotOf(P.Sibling)) : 0;
    if (slotOf(S.To) == Entity::Result)
      P.Calls.clear();
    return true;
  }
  if (slotOf(S.To) < Entity::Itself && !P.Calls.empty() &&
      P.Calls.pop_back_val() != std::pair(E.Unit, S.Call))
    return false;
  if (!P.Holders.empty()) {
    const Argument *Given = argument(E.Unit, S.Call, P.Sibling);
    Key Holder = Given ? Given->Base : S.Holder;
    if (!mayBeAmong(Holder, P.Holders))
      return false;
    P.Sibling = IsBeside(Holder) ? Holder : 0;
    if (!P.Sibling)
      P.Holders.clear();
  }
  for (ArgumentRange Only : std::exchange(P.Only, {})) {
    const Argument *Given = argument(E.Unit, S.Call, withSlot(S.To, Only.Slot));
    if (Given && Given->Value && !Only.contains(*Given->Value))
      return false;
    if (Given && IsBeside(Given->Base)) {
      Only.Slot = slotOf(Given->Base);
      P.Only.push_back(Only);
    }
  }
  // A recursive call would add its own again and again.
  for (const ArgumentRange &Only : S.Only)
    if (llvm::none_of(P.Only, [&](auto &Old) { return Old.Slot == Only.Slot; }))
      P.Only.push_back(Only);
  return true;
}

void Pursuer::follow(const Pursuit &P, const Edge &E) {
  const Supply &S = *E.What;
  const Claim &C = *P.Made;
  Pursuit Next = P;
  if (S.From.Is == Source::Null || !narrow(Next, E))
    return;
  Next.Step = &E;
  Next.Units |= maskOf(E.Unit);
  Next.Before = &P;
  Next.IsAbroad |= E.IsForeign || !defines(E.Unit, C.Home);

  uint64_t Low = std::min<uint64_t>(C.wanted().value() - 1, 0xFFFF);
  bool IsKnown = ((S.From.Zero | S.From.One) & Low) == Low;
  bool IsRight = IsKnown && !((S.From.One + P.Offset) & Low);
  // The type of a pointer is all that shows it right, and does not go as far.
  bool IsTypedOnly = C.IsBeyondType && S.From.Is == Source::Held;
  bool Rests = S.From.restsOnSuppliers(P.Offset, C.wanted());
  // A flag beside a `void *` says what it points to, as in `if (owned)
  // free(p)`.
  bool IsTypedByFlag =
      S.IsDiscriminated && C.As.IsUntyped && C.As.Is == Usage::Struct;
  if (Rests && !IsTypedByFlag && (!IsRight || IsTypedOnly))
    enter(Next, S.From, E.Unit);
  if (E.IsIndirect || IsRight)
    return;
  if (P.IsOneOfSeveral && !IsKnown && S.From.Is == Source::Object &&
      S.From.Declared < C.Needed)
    for (const Pursuit *Back = &P; Back; Back = Back->Before)
      if (!Back->IsOneOfSeveral)
        Unchecked.insert(Back->On);
  Key Under = P.isConditional() ? S.Site : P.On;
  if (P.isConditional())
    record(Under, P);
  // What a field holds is no witness, and neither is a parameter whose callers
  // are all known. Where any address will do, only known bits are one.
  bool IsPassedOn = Rests && (slotOf(S.From.Of) >= Entity::Itself ||
                              !Graph.Vertices.find(S.From.Of)->second.IsOpen);
  if (Next.IsAbroad && !IsPassedOn &&
      (C.Needed || ((S.From.Zero | S.From.One) & 1)))
    Out.Doubtful[E.Unit].insert(Under);
}

void Pursuer::holdDefinition(Pursuit P) {
  P.IsAbroad = true;
  for (auto [Unit, Defined] : Graph.Definitions.lookup(P.On))
    if (Defined->Alignment < P.Made->Required) {
      record(P.On, P);
      Out.Doubtful[Unit].insert(P.On);
    }
}

void Pursuer::run() {
  for (auto [Unit, Own] : llvm::enumerate(Graph.Shards))
    for (const auto &[From, What] : Own.Claims) {
      if (Graph.Unused.contains(What.Home))
        continue;
      Pursuit First{From.Of, &What, maskOf(Unit)};
      First.IsSure = What.IsSure;
      First.Only = What.Only;
      if (From.Is == Source::Held)
        enter(std::move(First), From, Unit);
      else if (From.Is == Source::Object)
        holdDefinition(std::move(First));
    }
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    const Pursuit &P = Queue[Next];
    if (!P.isConditional())
      record(P.On, P);
    const auto *Found = Graph.Vertices.find(P.On);
    if (Found == Graph.Vertices.end())
      continue;
    if (!Found->second.IsOpen)
      Out.Checked[P.On] =
          std::max<uint8_t>(Out.Checked[P.On], Log2(P.Made->wanted()));
    for (const Edge &E : Found->second.Supplies)
      follow(P, E);
  }
  for (Key K : Unchecked)
    Out.Checked.erase(K);
}

ProgramClaims::ProgramClaims(const ProgramGraph &Graph,
                             const ProgramContents &Held)
    : Doubtful(Graph.Shards.size()) {
  Pursuer(Graph, Held, *this).run();
}

} // namespace clang::embedded_align::tool
