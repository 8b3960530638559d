// An access to a register, and what can be wrong with it.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_FAULT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_FAULT_H

#include "checks/model/Target.h"
#include "checks/model/device/Register.h"
#include "checks/model/device/effects/Evidence.h"
#include "checks/model/lowering/Lowering.h"

namespace clang::embedded_align {

/// An access, at one of the addresses that it can have.
struct PlacedAccess {
  /// For a call such as `memcpy`, the Object is the pointer that is passed.
  Access Use;
  AccessPath Path;
  Address At;
  const Core *On;
  /// Nothing for ordinary memory.
  std::optional<DevicePlace> Device;
  /// Meaningful for a scalar or bit-field on a device.
  Register Reaches = {};
  Lowerings Emitted = {};

  QualType type() const { return Use.Object->getType(); }
  bool isVolatile() const { return type().isVolatileQualified(); }
};

struct Fault {
  enum Kind {
    // Side effects of a read-modify-write.
    ChangesFlags,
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

// The rules, one for each check. Each says what is wrong with an access from
// its own point of view; DeviceFaults decides which of them is heard.

std::optional<Fault> findSideEffect(const PlacedAccess &A, Model &M);
std::optional<Fault> findBitFieldWrite(const PlacedAccess &A, Model &M);
std::optional<Fault> findCopy(const PlacedAccess &A, Model &M);
std::optional<Fault> findPackedVolatile(const PlacedAccess &A, Model &M);
std::optional<Fault> findWrongWidth(const PlacedAccess &A, Model &M);

using Rule = std::optional<Fault> (*)(const PlacedAccess &, Model &);

/// The packing that leaves the scalar at the end of \p Path less aligned than
/// its type, and than the core's word.
std::optional<Packing> underAligningPacking(const AccessPath &Path,
                                            QualType Type, Model &M);

} // namespace clang::embedded_align

#endif
