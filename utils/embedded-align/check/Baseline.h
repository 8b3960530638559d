// The file of accepted findings.

#ifndef EMBEDDED_ALIGN_UTILS_CHECK_BASELINE_H
#define EMBEDDED_ALIGN_UTILS_CHECK_BASELINE_H

#include "utils/embedded-align/check/Checkout.h"
#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/support/Errors.h"
#include "llvm/ADT/StringSet.h"

namespace clang::embedded_align::tool {

class Baseline {
public:
  /// One accepted finding. Equal findings have an entry each.
  struct Accepted {
    std::string Fingerprint;
    std::string File;
    Certainty Is = Certainty::Possible;
    /// For reviewers.
    std::string Check = {}, Code = {};
  };

  /// What a run has seen all the findings of.
  struct Coverage {
    /// Canonical paths.
    llvm::StringSet<> Files;
    /// These and all other files that the run read.
    std::vector<std::string> Read;
    /// Also the files that no longer exist.
    bool HasGoneFiles;
    std::function<bool(StringRef)> HasCheck;
  };

  static Expected<Baseline> parse(StringRef Text);
  static Expected<Baseline> read(StringRef Path);

  std::string serialize() const;

  /// Removes the entries that lie in \p Covered.
  void forget(const Coverage &Covered, const Checkout &Here);

  /// Accepts \p Findings, in place of any entries that are already for them.
  void add(ArrayRef<StoredFinding> Findings, const Checkout &Here);

  /// Removes from \p Findings at most one for each entry, and returns how many.
  size_t removeAccepted(std::vector<StoredFinding> &Findings,
                        const Checkout &Here) const;

private:
  std::vector<Accepted> Entries;
};

} // namespace clang::embedded_align::tool

#endif
