// The registers of a device, as a CMSIS-SVD file describes them.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_SVD_H
#define EMBEDDED_ALIGN_CHECKS_SVD_SVD_H

#include "checks/svd/RegisterTraits.h"
#include "llvm/ADT/AddressRanges.h"
#include "llvm/Support/Allocator.h"
#include <vector>

namespace clang::embedded_align {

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
  /// One more than the number of the last interrupt; 0 if the file has none.
  uint64_t InterruptCount = 0;
  /// A sentence for each of the first few elements that were left out, or read
  /// only in part.
  std::vector<StringRef> Oddities;
  /// Holds the names and traits.
  llvm::BumpPtrAllocator Storage;

  /// The registers that have a byte among the \p Bytes at \p Address.
  /// Alternate registers share their bytes.
  SmallVector<const SvdRegister *, 2> overlapping(uint64_t Address,
                                                  uint64_t Bytes = 1) const;

  /// Whether `modifiedWriteValues` gives any bit a WriteEffect.
  bool marksFlags() const {
    return llvm::any_of(Registers, [](const SvdRegister &Next) {
      return Next.Traits->Writes.bits();
    });
  }

  /// Whether \p Address belongs to a peripheral.
  bool covers(uint64_t Address) const {
    return Blocks.contains(Address) || !overlapping(Address).empty();
  }
};

} // namespace clang::embedded_align

#endif
