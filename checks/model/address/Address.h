// What the address analysis says about a pointer, or an integer made from one.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESS_H

#include "clang/AST/Expr.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/KnownBits.h"
#include <optional>

namespace clang::embedded_align {

/// Where an address starts out.
struct Origin {
  enum Kind {
    /// An integer that is not known to be an address.
    Number,
    /// A variable, literal or temporary. An `extern` variable may be a symbol
    /// that the linker script puts anywhere.
    Object,
    /// Memory from an allocator or `alloca`.
    Allocation,
    /// An integer constant that is used as an address.
    Constant,
    /// A typed pointer or reference that cannot be traced further. It is taken
    /// to be as aligned as its type says.
    Pointer,
    /// A `void *` or an integer that cannot be traced further.
    Opaque,
  };

  Kind Is = Number;
  /// The variable, parameter, field or function that supplies the address.
  const ValueDecl *Decl = nullptr;
  /// The expression that supplies it, if there is one.
  const Expr *E = nullptr;
  /// The type of the object at the origin; null if that is unknown.
  QualType Type = {};
  /// The alignment that the origin is declared with.
  llvm::Align Alignment = llvm::Align(1);
  /// The analysis reached a limit here, so more may be known than it says.
  bool GaveUp = false;
};

/// One step on the way from an origin to an address.
struct Step {
  enum Kind { Offset, Member, Mask, Argument, Result, Stored };

  Kind Does;
  const Expr *E;
  /// The field of a Member step, and the callee of an Argument or Result.
  const ValueDecl *Decl;
  /// The bytes that an Offset or Member step adds, if that is a constant.
  /// For a Mask step, the remainder that it drops, if that is known.
  std::optional<int64_t> Bytes;
  const Step *Previous;
  /// The alignment that a Mask step rounds down to, and the one it found. Found
  /// is also that of the bytes which an Offset step adds.
  llvm::Align RoundsTo = llvm::Align(1), Found = llvm::Align(1);
  /// The number of steps before it.
  unsigned Depth = 0;
};

/// One of the addresses that an expression can have.
struct Address {
  const Origin *From;
  /// The bits that are the same on every execution. Always 64 wide.
  llvm::KnownBits Bits{64};
  /// The distance from the origin, counting unknown indexes as zero. For a
  /// Constant or a Number it is the value itself.
  int64_t Offset = 0;
  /// No unknown index or loop has gone into Offset.
  bool IsExact = true;
  /// What they add to it is a multiple of this.
  llvm::Align Stride = llvm::Align(uint64_t(1) << 32);
  /// The address rests on an assumption: it is evidence, and no proof.
  bool IsDoubtful = false;
  /// It has been the address of a volatile object.
  bool WasVolatile = false;
  /// Bits have been set in it with `|`, and not masked off since.
  bool IsTagged = false;
  /// Part of its alignment is known from a test that the code makes.
  bool WasTested = false;
  /// The alignment that conversions on the way have already claimed for it.
  /// Where that claim is wrong, the conversion has the finding.
  llvm::Align Claimed = llvm::Align(1);
  /// The last step; the others are linked from it.
  const Step *Trail = nullptr;

  /// The largest alignment that the address is known to have.
  llvm::Align alignment() const {
    return llvm::Align(uint64_t(1)
                       << std::min(Bits.countMinTrailingZeros(), 32U));
  }

  /// The alignment that it has, or that a conversion has answered for.
  llvm::Align promised() const { return std::max(alignment(), Claimed); }

  /// The alignment that the address has if its origin has \p OfOrigin.
  llvm::Align alignmentGiven(llvm::Align OfOrigin) const {
    return std::max(alignment(),
                    commonAlignment(std::min(OfOrigin, Stride), Offset));
  }

  /// Whether the address is known not to be a multiple of \p Need.
  bool isMisaligned(llvm::Align Need) const {
    return Bits.countMaxTrailingZeros() < Log2(Need);
  }

  /// The remainder modulo \p Modulus, if it is known.
  std::optional<uint64_t> remainder(llvm::Align Modulus) const {
    if ((Bits.Zero | Bits.One).countr_one() < Log2(Modulus))
      return std::nullopt;
    return Bits.One.getZExtValue() & (Modulus.value() - 1);
  }
};

/// Every address that an expression can have; empty if it never runs.
using AddressSet = SmallVector<Address, 2>;

} // namespace clang::embedded_align

#endif
