// An access that may be to a register, before and after its address is known.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_PLACEDACCESS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_PLACEDACCESS_H

#include "checks/model/Target.h"
#include "checks/model/device/Register.h"
#include "checks/model/lowering/Lowering.h"

namespace clang::embedded_align {

/// What the source and the types say of an access.
struct SpelledAccess {
  SpelledAccess(const Access &Use, const ASTContext &Context)
      : Use(Use), Path(pathOf(*Use.Object, Context)),
        IsCall(!accessAt(Use.Operation)) {}

  Access Use;
  AccessPath Path;
  /// It is made by a call such as `memcpy`, and its Object is the pointer that
  /// is passed.
  bool IsCall;

  QualType type() const { return Use.Object->getType(); }
  bool isVolatile() const { return type().isVolatileQualified(); }
  /// Whether it copies a struct, or a block of bytes.
  bool isCopy() const { return IsCall || type()->isRecordType(); }
};

/// An access, at one of the addresses that it can have.
struct PlacedAccess : SpelledAccess {
  Address At;
  const Core *On;
  /// Nothing for ordinary memory.
  std::optional<DevicePlace> Device;
  /// Meaningful for a scalar or bit-field on a device.
  Register Reaches = {};
  Lowerings Emitted = {};
};

} // namespace clang::embedded_align

#endif
