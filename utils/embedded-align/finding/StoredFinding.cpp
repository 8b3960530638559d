#include "utils/embedded-align/finding/StoredFinding.h"
#include <map>

namespace clang::embedded_align::tool {

StringRef Cause::message() const {
  const StoredFinding &First = *Findings.front();
  return First.Notes.empty() ? First.Message : First.Notes.front().Message;
}

std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings) {
  std::map<decltype(Place().key()), Cause> ByPlace;
  for (const StoredFinding &F : Findings)
    ByPlace[F.cause().key()].Findings.push_back(&F);
  std::vector<Cause> Causes;
  Causes.reserve(ByPlace.size());
  for (auto &[Key, Group] : ByPlace)
    Causes.push_back(std::move(Group));
  llvm::stable_sort(Causes, [](const Cause &A, const Cause &B) {
    return A.Findings.size() > B.Findings.size();
  });
  return Causes;
}

std::vector<Assumption> takeAssumptions(std::vector<StoredFinding> &Findings) {
  std::vector<Assumption> All;
  std::map<std::pair<std::string, std::string>, size_t> Positions;
  llvm::erase_if(Findings, [&](const StoredFinding &F) {
    if (!F.HeldBackAccesses)
      return false;
    auto [Position, IsNew] =
        Positions.try_emplace({F.cause().File, F.Message}, All.size());
    if (IsNew)
      All.push_back({F.cause(), F.Message, 0});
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

} // namespace clang::embedded_align::tool
