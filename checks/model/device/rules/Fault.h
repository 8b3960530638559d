// What can be wrong with an access to a register.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_FAULT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_RULES_FAULT_H

#include "checks/model/device/PlacedAccess.h"
#include "checks/model/device/effects/Evidence.h"

namespace clang::embedded_align {

struct Fault {
  enum Kind {
    // Side effects of a read-modify-write.
    ChangesFlags,
    /// It changes only a setting, beside flags that a zero clears.
    RacesWithFlags,
    ReadsSensitive,
    ReadsWriteOnly,
    // Copies, whose widths are not the source's to choose.
    LibraryCall,
    AggregateCopy,
    CopyLoop,
    // Widths that are not the register's.
    Narrower,
    Wider,
    Split,
    Straddles,
    ForbiddenWidth,
    Unaligned,
    /// The core takes the unaligned access that packing may cause.
    Tolerated,
  };

  Kind Does;
  Certainty Is;
  /// For each compiler that has the fault, the lowering that shows it.
  Lowerings Shown = {};
  /// The flags that are written back, and what that does to them.
  uint64_t Flags = 0;
  WriteEffect Effect = OneClears;
  /// How the register is known to have a side effect.
  std::optional<Evidence> Known = std::nullopt;
  /// The read of a read-modify-write, if it is a statement of its own.
  const Expr *EarlierRead = nullptr;
};

} // namespace clang::embedded_align

#endif
