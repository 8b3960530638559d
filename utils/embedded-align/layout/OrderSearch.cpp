// A member that starts no later also ends no later. So of all the orders of a
// subset of the members, only the one that ends soonest need be extended.

#include "utils/embedded-align/layout/OrderSearch.h"
#include "llvm/Support/MathExtras.h"
#include <map>

namespace clang::embedded_align::tool {

/// Bit-fields make this bin packing. The limit admits any 16 members.
constexpr size_t MaxSubsets = 1 << 16;

/// Where \p Member ends if it is declared after bit \p Used.
static uint64_t endOf(const MemberShape &Member, uint64_t Used) {
  bool FitsInUnit = Used % Member.Align + Member.Size <= Member.Unit;
  return (FitsInUnit ? Used : llvm::alignTo(Used, Member.Align)) + Member.Size;
}

namespace {
/// Members that can take each other's places. A subset of all members is a
/// number with a digit for each group, which says how many of it are in.
struct Group {
  MemberShape Shape;
  std::vector<unsigned> Members = {};
  size_t DigitValue = 0;

  size_t countIn(size_t Subset) const {
    return Subset / DigitValue % (Members.size() + 1);
  }
};
} // namespace

static std::vector<Group> groupByShape(ArrayRef<MemberShape> Members) {
  uint64_t Period = 8;
  for (const MemberShape &Member : Members)
    Period = std::max(Period, Member.Align);
  std::vector<Group> Groups;
  std::map<std::tuple<uint64_t, uint64_t, uint64_t>, size_t> Indices;
  for (unsigned I = 0; I < Members.size(); ++I) {
    MemberShape Shape = Members[I];
    // A multiple of the largest alignment changes no padding after it.
    if (!Shape.Unit)
      Shape.Size = Shape.Size % Period + Period;
    auto [Entry, IsNew] = Indices.try_emplace(
        {Shape.Size, Shape.Align, Shape.Unit}, Groups.size());
    if (IsNew)
      Groups.push_back({Shape});
    Groups[Entry->second].Members.push_back(I);
  }
  return Groups;
}

std::optional<std::vector<unsigned>>
findTightestOrder(ArrayRef<MemberShape> Members, uint64_t Start) {
  std::vector<Group> Groups = groupByShape(Members);
  size_t Subsets = 1;
  for (Group &G : Groups) {
    G.DigitValue = Subsets;
    Subsets *= G.Members.size() + 1;
    if (Subsets > MaxSubsets)
      return std::nullopt;
  }

  std::vector<uint64_t> End(Subsets, UINT64_MAX);
  std::vector<const Group *> Last(Subsets);
  End[0] = Start;
  for (size_t Subset = 1; Subset < Subsets; ++Subset)
    for (const Group &G : Groups) {
      if (!G.countIn(Subset))
        continue;
      uint64_t Reached = endOf(G.Shape, End[Subset - G.DigitValue]);
      if (Reached <= End[Subset]) {
        End[Subset] = Reached;
        Last[Subset] = &G;
      }
    }

  std::vector<unsigned> Order;
  for (size_t Subset = Subsets - 1; Subset; Subset -= Last[Subset]->DigitValue)
    Order.push_back(Last[Subset]->Members[Last[Subset]->countIn(Subset) - 1]);
  std::reverse(Order.begin(), Order.end());
  return Order;
}

} // namespace clang::embedded_align::tool
