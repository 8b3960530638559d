// How a register differs from memory. The terms are those of CMSIS-SVD,
// whatever the source of the knowledge.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_REGISTERTRAITS_H
#define EMBEDDED_ALIGN_CHECKS_SVD_REGISTERTRAITS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <optional>

namespace clang::embedded_align {

/// The ways in which a bit can change when it is written back as it was read.
enum WriteEffect { OneClears, OneToggles, ZeroClears, ZeroToggles, ZeroSets };

/// The values of `modifiedWriteValues`, in the order of the enumerators.
inline constexpr StringRef WriteEffectNames[] = {
    "oneToClear", "oneToToggle", "zeroToClear", "zeroToToggle", "zeroToSet"};

/// Vendors are free with letter case.
inline std::optional<WriteEffect> writeEffectNamed(StringRef Name) {
  for (auto [Index, Next] : llvm::enumerate(WriteEffectNames))
    if (Name.equals_insensitive(Next))
      return WriteEffect(Index);
  return std::nullopt;
}

/// The bits that have each WriteEffect.
struct WriteEffects : std::array<uint64_t, std::size(WriteEffectNames)> {
  WriteEffects() { fill(0); }

  /// The bits that have any.
  uint64_t bits() const {
    uint64_t All = 0;
    for (uint64_t Mask : *this)
      All |= Mask;
    return All;
  }
};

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
  /// A flag that a zero clears may have to be read as one first.
  bool ReadArmsFlags = false;
  WriteEffects Writes;
  /// Those that only the text of a description gives.
  WriteEffects WritesInProse;
  ArrayRef<Field> Fields = {};

  /// Whether reading it and writing the value back changes nothing, for all
  /// that is marked.
  bool behavesLikeMemory() const {
    return !IsWriteOnly && !IsReadSensitive && !Writes.bits();
  }

  /// Whether a mark or a description gives it a side effect.
  bool mayHaveSideEffect() const {
    return !behavesLikeMemory() || WritesInProse.bits();
  }
};

} // namespace clang::embedded_align

#endif
