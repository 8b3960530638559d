// Decides whether an address is a device's or ordinary memory.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_DEVICEMAP_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_DEVICEMAP_H

#include "checks/model/Model.h"
#include "checks/model/address/Address.h"
#include "checks/model/device/RegisterBlocks.h"
#include "checks/model/lowering/AccessPath.h"

namespace clang::embedded_align {

/// A place in device memory.
struct DevicePlace {
  /// That it is device memory at all. It is assumed if only `volatile` says so.
  Certainty Is;
  /// Its address, if that is a constant. Unknown indexes count as zero.
  std::optional<uint64_t> Address = std::nullopt;
  /// The range that holds it.
  const Region *In = nullptr;
  /// The register in the same block, if only that makes it a device's.
  const RegisterAddresses::value_type *Beside = nullptr;
};

/// The address that is known to be just \p Offset, with \p From at zero.
inline Address addressAt(const Origin &From, uint64_t Offset) {
  return {&From, llvm::KnownBits::makeConstant(llvm::APInt(64, Offset)),
          int64_t(Offset)};
}

class DeviceMap {
public:
  explicit DeviceMap(Model &M);

  /// Where in device memory \p At is, when it is reached along \p Path. Nothing
  /// if it is ordinary memory, or nothing suggests otherwise.
  std::optional<DevicePlace> placeOf(const Address &At, const AccessPath &Path);

  /// The same for a constant, which \p IsVolatile if a type on the way is.
  std::optional<DevicePlace> placeOfConstant(uint64_t Address,
                                             bool IsVolatile) const;

  /// Whether \p Variable can be a symbol that the linker puts on a peripheral.
  bool mayBeLinkerSymbol(const VarDecl &Variable) const;

  /// The address of the SVD file's peripheral that has the name of \p Variable,
  /// if that can be a linker symbol and has registers.
  std::optional<uint64_t> addressOfSymbol(const VarDecl &Variable) const;

  /// Whether \p Type is volatile throughout, but for reserved gaps. A driver's
  /// state, with a few volatile flags among its pointers and counts, is not.
  bool isRegisterBlock(QualType Type, bool ArraysAreGaps);

private:
  /// The place of a plain access to \p Address, which no range holds.
  std::optional<DevicePlace> placeBesideRegisters(uint64_t Address) const;
  /// The outermost type along \p Path, if it is such a block. Otherwise null.
  QualType volatileBlock(const Origin &From, const AccessPath &Path);

  Model &M;
  /// The architecture's ranges, the table's, and the user's. The last that fits
  /// counts.
  std::vector<Region> Regions;
  llvm::DenseMap<std::pair<const RecordDecl *, unsigned>, bool> VolatileBlocks;
};

/// Whether \p Type is volatile, or has a volatile part.
bool holdsVolatile(QualType Type);

} // namespace clang::embedded_align

#endif
