// The rules, one for each check. Each says what is wrong with an access from
// its own point of view; DeviceFaults decides which of them is heard.
//
// Finding an address means building a CFG for the function and its callers, and
// nearly all accesses are right wherever they point. So a rule comes in steps,
// of which only the last takes an address. No step repeats an earlier one.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_DEVICERULE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_DEVICERULE_H

#include "checks/model/device/rules/Fault.h"

namespace clang::embedded_align {

struct DeviceRule {
  /// The memory that it holds for.
  enum { OnDevices, Anywhere } Holds;
  /// Whether it speaks of such an access at all.
  bool (*Covers)(const SpelledAccess &, Model &);
  /// Whether the types leave enough room for a fault to look for the address.
  /// Null if they always do.
  bool (*Suspects)(const SpelledAccess &, Model &);
  /// The fault of an access that is covered, in memory that the rule holds for.
  std::optional<Fault> (*Judge)(const PlacedAccess &, Model &);
};

extern const DeviceRule SideEffectRule, BitFieldWriteRule, CopyRule,
    PackedVolatileRule, AccessWidthRule;

/// The packing that leaves the scalar at the end of \p Path less aligned than
/// its type, and than the core's word.
std::optional<Packing> underAligningPacking(const AccessPath &Path,
                                            QualType Type, Model &M);

} // namespace clang::embedded_align

#endif
