// The fixes that are still to be made, and why the others are not.

#ifndef EMBEDDED_ALIGN_UTILS_FIX_FIXSET_H
#define EMBEDDED_ALIGN_UTILS_FIX_FIXSET_H

#include "utils/embedded-align/finding/StoredFinding.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::embedded_align::tool {

/// A finding, standing for its edits.
using Fix = const StoredFinding *;

/// Why each of some fixes must not be made.
using Objections = llvm::DenseMap<Fix, std::string>;

struct LeftOutFix {
  Fix Edits;
  std::string Reason;
};

class FixSet {
public:
  /// Takes each fix of \p Findings once, and leaves out those that overlap.
  explicit FixSet(ArrayRef<StoredFinding> Findings);

  /// In the order of their findings.
  ArrayRef<Fix> kept() const { return Kept; }
  ArrayRef<LeftOutFix> leftOut() const { return LeftOut; }

  void leaveOut(const Objections &Reasons);

private:
  void leaveOutOverlaps();

  std::vector<Fix> Kept;
  std::vector<LeftOutFix> LeftOut;
};

} // namespace clang::embedded_align::tool

#endif
