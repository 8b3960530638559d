#include "utils/embedded-align/link/Graph.h"
#include "utils/embedded-align/link/Reach.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::embedded_align::tool {

ProgramGraph::ProgramGraph(std::vector<Shard> All, ArrayRef<std::string> Paths,
                           Extent Seen)
    : Seen(Seen), Shards(std::move(All)), Renamed(Shards.size()) {
  for (auto [Unit, Own] : llvm::enumerate(Shards))
    for (const Definition &D : Own.Definitions)
      Definitions[D.Of].emplace_back(Unit, &D);
  separatePrograms(Paths);
  if (Seen == Extent::Whole)
    Unused = findUnused(Shards);
  for (const auto &Names : Renamed)
    for (auto [Own, InProgram] : Names)
      if (Unused.contains(Own))
        Unused.insert(InProgram);
  for (auto [Unit, Own] : llvm::enumerate(Shards)) {
    for (const Supply &S : Own.Supplies)
      add({&S, unsigned(Unit)});
    for (const auto &[From, What] : Own.Claims)
      if (From.Is == Source::Held)
        Slots[baseOf(From.Of)].push_back(slotOf(From.Of));
    for (Key K : Own.Read)
      if (slotOf(K) == Entity::Result)
        Slots[baseOf(K)].push_back(Entity::Result);
    for (Key K : Own.Opened)
      if (slotOf(K) < Entity::Itself)
        Slots[baseOf(K)].push_back(slotOf(K));
  }
  resolveCalls();
  open();
}

void ProgramGraph::add(Edge E) {
  const Supply &S = *E.What;
  auto &Supplies = Vertices[S.To].Supplies;
  if (Supplies.empty() && slotOf(S.To) < Entity::Itself)
    Slots[baseOf(S.To)].push_back(slotOf(S.To));
  Supplies.push_back(E);
  if (S.From.Is == Source::Held)
    Vertices[S.From.Of].Readers.push_back(E);
}

void ProgramGraph::open() {
  llvm::StringSet<> Unseen;
  for (const Shard &Own : Shards) {
    for (Key K : Own.Opened)
      if (slotOf(K) == Entity::Itself)
        Escaped.insert(K);
      else
        Vertices[K].IsOpen = true;
    Unseen.insert(Own.Unseen.begin(), Own.Unseen.end());
  }
  for (auto &[K, V] : Vertices) {
    auto Defined = Definitions.find(baseOf(K));
    bool IsPrivate = Defined != Definitions.end() &&
                     !Defined->second.front().second->IsExported;
    V.IsOpen |=
        V.Supplies.empty() || Seen == Extent::Damaged ||
        (Seen == Extent::Library && !IsPrivate) ||
        (slotOf(K) < Entity::Itself && Escaped.contains(baseOf(K))) ||
        (!Unseen.empty() && llvm::any_of(V.Supplies, [&](const Edge &E) {
          return !E.IsIndirect &&
                 Unseen.contains(Shards[E.Unit].Words[E.What->Name]);
        }));
  }
}

Remark ProgramGraph::remarkOn(const Edge &E) const {
  const Supply &S = *E.What;
  const Shard &Own = Shards[E.Unit];
  StringRef Does = slotOf(S.To) == Entity::Result     ? "returned by"
                   : slotOf(S.To) == Entity::Contents ? "stored in"
                                                      : "passed to";
  std::string Message =
      llvm::formatv("{0} '{1}' here", Does, Own.Words[S.Name]);
  if (S.From.Is == Source::Held && S.From.Offset)
    Message += llvm::formatv(", at an offset of {0}", S.From.Offset);
  return {Own.Words[S.File], S.Line, S.Column, std::move(Message)};
}

} // namespace clang::embedded_align::tool
