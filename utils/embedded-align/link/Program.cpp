#include "utils/embedded-align/link/Program.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align::tool {

uint64_t UnitFacts::digest() const {
  return llvm::xxh3_64bits(toBytes(All)) | 1;
}

Holdings LinkedProgram::holdingsOf(Key Of) const {
  Holdings Found;
  if (slotOf(Of) == Entity::Itself) {
    auto Defined = Graph.Definitions.find(Of);
    if (Defined == Graph.Definitions.end()) {
      // All that could define it have been seen, and none does.
      Found.Checked = Graph.Seen >= Extent::Whole;
      return Found;
    }
    uint8_t Least = 15;
    for (const Definition *D : llvm::make_second_range(Defined->second))
      Least = std::min<uint8_t>(Least, D->IsWeak ? 0 : D->Alignment);
    Found.Zero = (1U << Least) - 1;
    Found.IsUnused = Graph.Unused.contains(Of);
    return Found;
  }
  const Contents *All = Held.find(Of);
  if (!All)
    return Found;
  // A null pointer is aligned to anything.
  Found.Zero = All->Zero;
  Found.One = All->One & ~All->Zero;
  // Higher bits would make a count look like an address that is known.
  constexpr uint16_t Useful = 0x3FF;
  Found.Zero &= Useful;
  Found.One &= Useful;
  Found.Checked = Claimed.Checked.lookup(Of);
  for (const Contents::Fixed &Fixed : All->Constants) {
    Remark Set = Graph.remarkOn(Fixed.Set);
    Set.Message = "the address is " + Set.Message;
    Found.Constants.push_back({uint64_t(Fixed.Value), Fixed.Stride,
                               Fixed.WasVolatile, std::move(Set)});
  }
  Found.IsConstant = !All->Constants.empty() && !All->HasOtherValues;
  return Found;
}

std::shared_ptr<const UnitFacts>
LinkedProgram::factsFor(unsigned Unit, bool HasFindings,
                        bool ShowsFindings) const {
  const Shard &Own = Graph.Shards[Unit];
  auto Found = std::make_shared<UnitFacts>();
  llvm::SmallDenseMap<Key, Key, 1> OwnKeys;
  for (auto [Name, Renamed] : Graph.Renamed[Unit])
    OwnKeys[Renamed] = Name;
  for (Key K : Claimed.Doubtful[Unit]) {
    Key Name = OwnKeys.lookup(withSlot(K, Entity::Itself));
    llvm::append_range(Found->All[Name ? withSlot(Name, slotOf(K)) : K].Claims,
                       llvm::make_first_range(Claimed.Of.find(K)->second));
  }
  bool IsJudged = HasFindings || !Found->All.empty();
  bool HasConstants = llvm::any_of(Own.Read, [&](Key K) {
    const Contents *All = Held.find(Graph.keyIn(Unit, K));
    return All && !All->Constants.empty();
  });
  if (!IsJudged && !HasConstants)
    return nullptr;
  for (Key K : llvm::concat<const Key>(Own.Read, Own.Counts))
    if (Holdings Holds = holdingsOf(Graph.keyIn(Unit, K)); !Holds.empty())
      Found->All[K].Holds = std::move(Holds);
  // That code is unused only takes findings away.
  if (ShowsFindings || !Found->All.empty())
    for (const Definition &D : Own.Definitions)
      if (Graph.Unused.contains(D.Of))
        Found->All[D.Of].Holds.IsUnused = true;
  return Found->All.empty() ? nullptr : Found;
}

} // namespace clang::embedded_align::tool
