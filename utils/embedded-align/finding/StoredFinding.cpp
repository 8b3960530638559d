#include "utils/embedded-align/finding/StoredFinding.h"
#include <map>
#include <set>

namespace clang::embedded_align::tool {

ArrayRef<Edit> StoredFinding::fixOnNote() const {
  for (const StoredNote &N : Notes)
    if (Fix.empty() && !N.Fix.empty())
      return N.Fix;
  return {};
}

std::vector<Assumption> takeAssumptions(std::vector<StoredFinding> &Findings) {
  // A cast that another file's finding says to change is not taken on trust.
  std::set<std::tuple<std::string, unsigned, unsigned>> Refuted;
  for (const StoredFinding &F : Findings)
    if (!F.HeldBackAccesses)
      for (const StoredRemedy &R : F.Remedies)
        Refuted.insert(R.Where.key());
  std::vector<Assumption> All;
  std::map<std::pair<std::string, std::string>, size_t> Positions;
  llvm::erase_if(Findings, [&](const StoredFinding &F) {
    if (!F.HeldBackAccesses)
      return false;
    if (Refuted.count(F.Where.key()))
      return true;
    auto [Position, IsNew] =
        Positions.try_emplace({F.origin().File, F.Message}, All.size());
    if (IsNew)
      All.push_back({F.origin(), F.Message, 0});
    All[Position->second].Accesses += F.HeldBackAccesses;
    return true;
  });
  llvm::stable_sort(All, [](const Assumption &A, const Assumption &B) {
    return A.Accesses > B.Accesses;
  });
  return All;
}

StringRef certaintyName(Certainty Is) {
  constexpr StringRef Names[] = {"assumed", "possible", "certain"};
  return Names[unsigned(Is)];
}

StringRef harmName(Harm Does) {
  constexpr StringRef Names[] = {"latent", "wrong-access", "wrong-data",
                                 "stops"};
  return Names[unsigned(Does)];
}

} // namespace clang::embedded_align::tool
