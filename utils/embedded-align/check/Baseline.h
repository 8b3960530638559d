// The file of accepted findings.

#ifndef EMBEDDED_ALIGN_UTILS_CHECK_BASELINE_H
#define EMBEDDED_ALIGN_UTILS_CHECK_BASELINE_H

#include "utils/embedded-align/check/StoredFinding.h"
#include "utils/embedded-align/support/Errors.h"

namespace clang::embedded_align::tool {

class Baseline {
public:
  /// One accepted finding. Equal findings have an entry each.
  struct Accepted {
    std::string Fingerprint;
    std::string File;
    Certainty Is = Certainty::Possible;
  };

  static Expected<Baseline> parse(StringRef Text);
  static Expected<Baseline> read(StringRef Path);

  /// The text of a baseline that accepts \p Findings.
  static std::string serialize(ArrayRef<StoredFinding> Findings);

  /// Removes from \p Findings at most one for each entry, and returns how many.
  size_t removeAccepted(std::vector<StoredFinding> &Findings) const;

private:
  std::vector<Accepted> Entries;
};

} // namespace clang::embedded_align::tool

#endif
