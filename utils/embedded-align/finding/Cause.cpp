#include "utils/embedded-align/finding/Cause.h"
#include <map>

namespace clang::embedded_align::tool {

/// What may never do harm, or has no witness, comes after all else.
static auto weightOf(const StoredFinding &F) {
  return std::tuple(F.Is != Certainty::Assumed, F.Does != Harm::Latent, F.Is,
                    F.Does, F.IsConcrete);
}

namespace {
struct Candidate {
  /// How many findings it would end.
  size_t Reach = 0;
  Cause Taken{nullptr, {}};
};
} // namespace

std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings) {
  // Like changes to one line are one change.
  using Key = std::tuple<StringRef, unsigned, StringRef>;
  std::map<Key, Candidate> Candidates;
  auto CandidateFor = [&](const StoredRemedy &R) -> Candidate & {
    return Candidates[{R.Where.File, R.Where.Line, R.Action}];
  };
  for (const StoredFinding &F : Findings)
    for (const StoredRemedy &R : F.Remedies)
      ++CandidateFor(R).Reach;
  for (const StoredFinding &F : Findings) {
    const StoredRemedy &Widest = *llvm::max_element(
        F.Remedies, [&](const StoredRemedy &A, const StoredRemedy &B) {
          return CandidateFor(A).Reach < CandidateFor(B).Reach;
        });
    Cause &Group = CandidateFor(Widest).Taken;
    if (!Group.Change ||
        StringRef(Widest.Amount).compare_numeric(Group.Change->Amount) > 0)
      Group.Change = &Widest;
    Group.Findings.push_back(&F);
  }

  std::vector<Cause> Causes;
  for (Candidate &Next : llvm::make_second_range(Candidates)) {
    llvm::stable_sort(Next.Taken.Findings,
                      [](const StoredFinding *A, const StoredFinding *B) {
                        return weightOf(*A) > weightOf(*B);
                      });
    if (Next.Taken.Change)
      Causes.push_back(std::move(Next.Taken));
  }
  // Equals keep the order of their findings.
  llvm::sort(Causes, [](const Cause &A, const Cause &B) {
    return std::tuple(weightOf(A.worst()), A.Findings.size(), &B.worst()) >
           std::tuple(weightOf(B.worst()), B.Findings.size(), &A.worst());
  });
  return Causes;
}

} // namespace clang::embedded_align::tool
