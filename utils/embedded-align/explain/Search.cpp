#include "utils/embedded-align/explain/Search.h"
#include "utils/embedded-align/check/CheckFile.h"
#include "utils/embedded-align/support/Phrases.h"
#include <set>

namespace clang::embedded_align::tool {

/// A header's line is in many units, and a popular function has many callers.
constexpr size_t MostHomes = 8, MostSuppliers = 24;

namespace {

class OriginSearch {
public:
  OriginSearch(ArrayRef<Unit> Units, const LinkedProgram &Program,
               const Placements *Placed)
      : Units(Units), Program(Program), Graph(Program.graph()), Placed(Placed) {
  }

  Expected<Explanation> run(const Question &Asked);

private:
  Error inspect(size_t Index, llvm::function_ref<void(Model &)> Visit) const;
  bool follow(const Lead &Start, unsigned Home, size_t Position);
  void moveToDefinition(Lead &Found) const;

  ArrayRef<Unit> Units;
  const LinkedProgram &Program;
  const ProgramGraph &Graph;
  const Placements *Placed;
  /// By unit, the nearest first.
  llvm::MapVector<unsigned, std::vector<Handoff>> Handoffs;
};

} // namespace

/// The unit is told of other files' variables, and of nothing that they supply.
Error OriginSearch::inspect(size_t Index,
                            llvm::function_ref<void(Model &)> Visit) const {
  auto Facts = std::make_shared<UnitFacts>();
  for (const Symbol &S : Graph.Shards[Index].Symbols)
    if (!S.IsDefined)
      Facts->All[S.Of].Holds = Program.holdingsOf(Graph.keyIn(Index, S.Of));
  ProgramLink Link{Placed ? Placed->addTo(Facts, Index) : Facts};
  bool IsVisited = false;
  Link.Inspect = [&](Model &M) {
    IsVisited = true;
    Visit(M);
  };
  if (Error Bad = checkFile(Units[Index], nullptr, Link).takeError())
    return Bad;
  return IsVisited ? Error::success()
                   : makeError("no check is enabled for " + Units[Index].File);
}

/// Notes the supplies in which the address of \p Start can begin. Returns
/// whether those are all of them.
bool OriginSearch::follow(const Lead &Start, unsigned Home, size_t Position) {
  auto VertexOf = [&](Key Of) {
    const auto *Found = Graph.Vertices.find(Of);
    return Found == Graph.Vertices.end() ? nullptr : &Found->second;
  };
  const ProgramGraph::Vertex *First =
      Start.From && slotOf(Start.From) != Entity::Itself
          ? VertexOf(Graph.keyIn(Home, Start.From))
          : nullptr;
  if (!First || First->Supplies.empty())
    return false;
  uint64_t Low = Start.Onward.Needs.required().value() - 1;
  std::set<std::tuple<const ProgramGraph::Vertex *, uint64_t, bool>> Seen;
  std::deque<std::pair<const ProgramGraph::Vertex *, Journey>> Work = {
      {First, Start.Onward}};
  for (; !Work.empty(); Work.pop_front()) {
    const auto &[At, Later] = Work.front();
    for (const ProgramGraph::Edge &E : At->Supplies) {
      const Source &From = E.What->From;
      // The line's own file has followed its own calls and stores.
      if (From.Is == Source::Null ||
          (At == First && E.Unit == Home && !E.IsIndirect))
        continue;
      Journey Onward = Later;
      if (!E.IsIndirect) {
        Remark Step = Graph.remarkOn(E);
        Onward.Steps.insert(
            Onward.Steps.begin(),
            {{Step.File, Step.Line, Step.Column}, Step.Message});
      }
      const ProgramGraph::Vertex *Earlier =
          From.Is == Source::Held && !From.WasTested ? VertexOf(From.Of)
                                                     : nullptr;
      if (!E.IsIndirect && (!Earlier || Earlier->IsOpen))
        Handoffs[E.Unit].push_back({E.What, Onward, Position});
      Onward.Needs.Offset += From.Offset;
      Onward.Needs.Through = std::max(Onward.Needs.Through, From.Through);
      if (!E.IsIndirect)
        Onward.Stride = std::min(Onward.Stride, From.Stride);
      if (Earlier && Seen.emplace(Earlier, Onward.Needs.Offset & Low,
                                  Onward.Stride < Onward.Needs.Required)
                         .second)
        Work.emplace_back(Earlier, std::move(Onward));
    }
  }
  return !First->IsOpen;
}

/// A variable is mended where it is defined, and not where it is declared.
void OriginSearch::moveToDefinition(Lead &Found) const {
  auto Defined = Graph.Definitions.find(Found.From);
  if (Defined == Graph.Definitions.end() || Defined->second.size() != 1)
    return;
  const Shard &Own = Graph.Shards[Defined->second.front().first];
  for (const Symbol &S : Own.Symbols)
    for (StoredNote &N : Found.Origin)
      if (S.Of == Found.From && !S.IsFunction &&
          (N.Where.File != Own.Words[S.File] || N.Where.Line < S.FirstLine ||
           N.Where.Line > S.LastLine))
        N.Where = placeAt(Own.Words[S.File], S.FirstLine, 0);
}

Expected<Explanation> OriginSearch::run(const Question &Asked) {
  Explanation Found;
  size_t Homes = 0;
  for (size_t Home = 0; Home < Units.size(); ++Home) {
    const Shard &Own = Graph.Shards[Home];
    if (llvm::none_of(Own.Symbols, [&](const Symbol &S) {
          return S.IsDefined && S.FirstLine <= Asked.Where.Line &&
                 Asked.Where.Line <= S.LastLine &&
                 Own.Words[S.File] == Asked.Where.File;
        }))
      continue;
    if (++Homes > MostHomes) {
      ++Found.FilesLeft;
      continue;
    }
    std::vector<TracedAccess> Accesses;
    if (Error Bad =
            inspect(Home, [&](Model &M) { Accesses = traceLine(Asked, M); }))
      return Bad;
    for (TracedAccess &Next : Accesses) {
      size_t Position =
          llvm::find_if(Found.Accesses,
                        [&](const TracedAccess &Known) {
                          return Known.What.Where.key() ==
                                     Next.What.Where.key() &&
                                 Known.What.Message == Next.What.Message;
                        }) -
          Found.Accesses.begin();
      if (Position == Found.Accesses.size())
        Found.Accesses.push_back({Next.What, {}});
      for (Lead &Local : Next.Leads)
        if (!follow(Local, Home, Position))
          Found.Accesses[Position].Leads.push_back(std::move(Local));
    }
  }
  if (!Homes)
    return makeError(placeInWords(Asked.Where.File, Asked.Where.Line) +
                     " is in no function that was analysed");

  size_t Suppliers = 0;
  for (const auto &InUnit : Handoffs) {
    if (++Suppliers > MostSuppliers)
      ++Found.FilesLeft;
    else if (Error Bad = inspect(InUnit.first, [&](Model &M) {
               traceSupplies(InUnit.second, M, Found.Accesses);
             }))
      return Bad;
  }
  for (TracedAccess &Next : Found.Accesses)
    for (Lead &Own : Next.Leads)
      moveToDefinition(Own);
  return Found;
}

Expected<Explanation> searchProgram(const Question &Asked, ArrayRef<Unit> Units,
                                    const LinkedProgram &Program,
                                    const Placements *Placed) {
  return OriginSearch(Units, Program, Placed).run(Asked);
}

} // namespace clang::embedded_align::tool
