// What one access of the IR is, and what the back end makes of it.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_MACHINEACCESS_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_MACHINEACCESS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Alignment.h"
#include <string>

namespace llvm::embedded_align {

enum class AccessKind {
  Load,
  Store,
  /// An atomic read-modify-write or compare-and-exchange.
  Update,
  Memcpy,
  Memmove,
  Memset,
  /// The copy that a call makes of a `byval` argument.
  Argument,
};

/// The enumerator's name in lower case.
StringRef kindName(AccessKind Kind);

/// An access as the IR states it.
struct AccessShape {
  AccessKind Kind;
  /// In bytes.
  uint64_t Width;
  /// For a copy, the lesser of the alignments of its two sides.
  Align Alignment;
  bool IsVolatile;
  bool IsAtomic;

  bool isIntrinsic() const {
    return Kind == AccessKind::Memcpy || Kind == AccessKind::Memmove ||
           Kind == AccessKind::Memset;
  }
};

/// The kind with its qualifiers, such as "volatile store".
std::string describe(const AccessShape &Shape);

/// An access as the machine performs it.
struct MachineAccess {
  enum Form { Inline, Call, Unknown };
  Form Is = Inline;
  /// For `Inline`, the bytes that each instruction moves, widest first.
  SmallVector<unsigned, 4> Loads = {};
  SmallVector<unsigned, 4> Stores = {};
  /// For `Call`, the callee, unless it is reached through a register. For
  /// `Unknown`, the reason.
  std::string Detail = {};

  static MachineAccess unknown(std::string Reason) {
    return {Unknown, {}, {}, std::move(Reason)};
  }

  /// Whether at most one instruction reads and at most one writes.
  bool isWhole() const {
    return Is == Inline && Loads.size() <= 1 && Stores.size() <= 1;
  }

  /// The widths of all machine accesses: the loads, then the stores.
  SmallVector<unsigned, 8> pieces() const {
    SmallVector<unsigned, 8> Pieces(Loads.begin(), Loads.end());
    Pieces.append(Stores);
    return Pieces;
  }
};

} // namespace llvm::embedded_align

#endif
