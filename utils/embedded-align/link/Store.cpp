#include "utils/embedded-align/link/Store.h"

namespace clang::embedded_align::tool {

static std::vector<uint8_t> positionsIn(const UnitMask &Mask) {
  std::vector<uint8_t> Positions;
  for (size_t At = 0, Left = Mask.count(); Left; ++At)
    if (Mask[At]) {
      Positions.push_back(At);
      --Left;
    }
  return Positions;
}

/// The units that each vertex gets its values from or through.
static std::vector<UnitMask> suppliersOf(const ProgramGraph &Graph) {
  const auto &Vertices = Graph.Vertices;
  std::vector<UnitMask> Masks(Vertices.size());
  std::deque<size_t> Work;
  for (auto [Index, Next] : llvm::enumerate(Vertices)) {
    for (const ProgramGraph::Edge &E : Next.second.Supplies)
      Masks[Index] |= maskOf(E.Unit);
    Work.push_back(Index);
  }
  std::vector<bool> IsWaiting(Masks.size(), true);
  for (; !Work.empty(); Work.pop_front()) {
    size_t From = Work.front();
    IsWaiting[From] = false;
    for (const ProgramGraph::Edge &E : Vertices.begin()[From].second.Readers) {
      size_t To = Vertices.find(E.What->To) - Vertices.begin();
      if ((Masks[From] & ~Masks[To]).none())
        continue;
      Masks[To] |= Masks[From];
      if (!IsWaiting[To])
        Work.push_back(To);
      IsWaiting[To] = true;
    }
  }
  return Masks;
}

void addFacts(const LinkedProgram &Linked, StoredProgram &Out) {
  const ProgramGraph &Graph = Linked.graph();
  for (auto [Renamed, U] : llvm::zip_equal(Graph.Renamed, Out.Units))
    U.Renamed.assign(Renamed.begin(), Renamed.end());
  for (auto [Next, Mask] : llvm::zip_equal(Graph.Vertices, suppliersOf(Graph)))
    if (Holdings Holds = Linked.holdingsOf(Next.first); !Holds.empty())
      Out.Facts[Next.first].Holds = {std::move(Holds), positionsIn(Mask)};
  for (const auto &[Of, Defined] : Graph.Definitions) {
    Holdings Holds = Linked.holdingsOf(Of);
    UnitMask Mask;
    for (unsigned Unit : llvm::make_first_range(Defined))
      Mask |= maskOf(Unit);
    // Any file that is edited may come to call a function.
    if (Holds.IsUnused)
      Mask.set();
    if (!Holds.empty())
      Out.Facts[Of].Holds = {std::move(Holds), positionsIn(Mask)};
  }
  // Any file that is edited may come to define a variable that none does now.
  for (const Shard &Own : Graph.Shards)
    for (Key Of : Own.Read)
      if (slotOf(Of) == Entity::Itself && !Graph.Definitions.contains(Of) &&
          !Out.Facts.count(Of))
        Out.Facts[Of].Holds = {Linked.holdingsOf(Of),
                               positionsIn(UnitMask().set())};
  for (const auto &[Of, All] : Linked.claims().Of)
    for (const auto &[What, Mask] : All)
      Out.Facts[Of].Claims.emplace_back(What, positionsIn(Mask));
}

} // namespace clang::embedded_align::tool
