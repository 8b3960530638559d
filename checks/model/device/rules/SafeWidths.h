// Tells the volatile accesses whose width is right wherever they point.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_SAFEWIDTHS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_SAFEWIDTHS_H

#include "checks/model/device/PlacedAccess.h"

namespace clang::embedded_align {

class SafeWidths {
public:
  explicit SafeWidths(Model &M);

  /// Whether the width of \p A, to a volatile scalar, suits every register and
  /// every range that it can reach.
  bool include(const SpelledAccess &A) const;

private:
  Model &M;
  /// The sizes in bytes that suit every register of the SVD file and every one
  /// of the user's ranges, or-ed together.
  unsigned Configured = Region::AnyWidth;
};

} // namespace clang::embedded_align

#endif
