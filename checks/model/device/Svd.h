// The registers of a device, as a CMSIS-SVD file describes them.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVD_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVD_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/AddressRanges.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace clang::embedded_align {

/// What all the elements of a register array have in common.
struct RegisterTraits {
  struct Field {
    std::string Name;
    uint64_t Mask;
  };

  unsigned Bytes = 4;
  bool IsWriteOnly = false;
  /// A read changes the register, or something else in the device.
  bool IsReadSensitive = false;
  /// The bits that writing a one clears, and those that it toggles.
  uint64_t OneClears = 0;
  uint64_t OneToggles = 0;
  std::vector<Field> Fields;
};

struct SvdRegister {
  /// With its peripheral and clusters: "DMA.CH[2].CTRL".
  std::string Name;
  uint64_t Address;
  std::shared_ptr<const RegisterTraits> Traits;

  StringRef peripheral() const { return StringRef(Name).split('.').first; }
  StringRef ownName() const { return StringRef(Name).rsplit('.').second; }
  uint64_t end() const { return Address + Traits->Bytes; }
};

class Svd {
public:
  /// Reads the text of a file. An element that makes no sense is left out.
  static Expected<Svd> parse(StringRef Text);

  /// Reads the file at \p Path, unless this process has read it as it is now.
  /// Safe to call from several threads.
  static Expected<std::shared_ptr<const Svd>> load(StringRef Path);

  /// \p Blocks are the address blocks of the peripherals.
  Svd(std::vector<SvdRegister> Registers, llvm::AddressRanges Blocks);

  /// By address.
  ArrayRef<SvdRegister> registers() const { return Registers; }

  /// The registers that have a byte among the \p Bytes at \p Address.
  /// Alternate registers share their bytes.
  SmallVector<const SvdRegister *, 2> overlapping(uint64_t Address,
                                                  uint64_t Bytes = 1) const;

  /// The registers of \p Peripheral that are called \p Name, in any case.
  SmallVector<const SvdRegister *, 2> named(StringRef Peripheral,
                                            StringRef Name) const;

  /// Whether \p Address belongs to a peripheral.
  bool covers(uint64_t Address) const {
    return Blocks.contains(Address) || !overlapping(Address).empty();
  }

private:
  std::vector<SvdRegister> Registers;
  llvm::AddressRanges Blocks;
  /// From a peripheral to the positions of its registers.
  llvm::StringMap<std::vector<unsigned>> Peripherals;
};

} // namespace clang::embedded_align

#endif
