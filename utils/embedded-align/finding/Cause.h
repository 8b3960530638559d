// Gathers the findings that one change would end, and ranks those changes.

#ifndef EMBEDDED_ALIGN_UTILS_FINDING_CAUSE_H
#define EMBEDDED_ALIGN_UTILS_FINDING_CAUSE_H

#include "utils/embedded-align/finding/StoredFinding.h"

namespace clang::embedded_align::tool {

/// It points into the findings that it was made from.
struct Cause {
  /// Of the findings' remedies, the one that asks most.
  const StoredRemedy *Change;
  /// The worst first, and otherwise in the order in which they were given.
  std::vector<const StoredFinding *> Findings;

  const StoredFinding &worst() const { return *Findings.front(); }
  /// The place to change, or the first of them.
  const Place &where() const {
    return Change->Where.File.empty() ? worst().Where : Change->Where;
  }
};

/// The causes of \p Findings, the worst first. A finding that has a choice of
/// remedies goes with the one that most findings have.
std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings);

} // namespace clang::embedded_align::tool

#endif
