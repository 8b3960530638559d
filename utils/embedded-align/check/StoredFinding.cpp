#include "utils/embedded-align/check/StoredFinding.h"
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

StringRef certaintyName(Certainty Is) {
  return Is == Certainty::Certain ? "certain" : "possible";
}

} // namespace clang::embedded_align::tool
