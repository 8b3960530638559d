// The registers of a device, as a CMSIS-SVD file describes them.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVD_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVD_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/AddressRanges.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"
#include <vector>

namespace clang::embedded_align {

/// What all the elements of a register array have in common.
struct RegisterTraits {
  struct Field {
    StringRef Name;
    uint64_t Mask;
  };

  unsigned Bytes = 4;
  bool IsWriteOnly = false;
  /// A read changes the register, or something else in the device.
  bool IsReadSensitive = false;
  /// The bits that writing a one clears, and those that it toggles.
  uint64_t OneClears = 0;
  uint64_t OneToggles = 0;
  ArrayRef<Field> Fields = {};

  /// Whether reading it and writing the value back changes nothing.
  bool behavesLikeMemory() const {
    return !IsWriteOnly && !IsReadSensitive && !OneClears && !OneToggles;
  }
};

struct SvdRegister {
  /// With its peripheral and clusters: "DMA.CH[2].CTRL".
  StringRef Name;
  uint64_t Address;
  const RegisterTraits *Traits;

  StringRef peripheral() const { return Name.split('.').first; }
  StringRef ownName() const { return Name.rsplit('.').second; }
};

struct SvdPeripheral {
  StringRef Name;
  uint64_t Address;
};

struct Svd {
  std::vector<SvdPeripheral> Peripherals;
  /// By address, and then by name.
  std::vector<SvdRegister> Registers;
  /// The address blocks of the peripherals.
  llvm::AddressRanges Blocks;
  /// A sentence for each of the first few elements that were left out, or read
  /// only in part.
  std::vector<StringRef> Oddities;
  /// Holds the names and traits.
  llvm::BumpPtrAllocator Storage;

  /// The registers that have a byte among the \p Bytes at \p Address.
  /// Alternate registers share their bytes.
  SmallVector<const SvdRegister *, 2> overlapping(uint64_t Address,
                                                  uint64_t Bytes = 1) const;

  /// Whether \p Address belongs to a peripheral.
  bool covers(uint64_t Address) const {
    return Blocks.contains(Address) || !overlapping(Address).empty();
  }
};

} // namespace clang::embedded_align

#endif
