// What the address analysis says about a pointer, or an integer made from one.
//
// The lattice. An Address stands for the values that agree with its Bits. An
// AddressSet stands for the union of its members, and the empty set, which is
// the bottom, for code that never runs. The one promise is that every value
// which occurs is in the set, null pointers aside. The join is `include`: it
// keeps addresses apart while they differ in their low bits or in their
// history, and otherwise widens one to cover the other. A widened member only
// loses bits, and a set has boundedly many members, so every ascent ends.
//
// The premises. The program has no undefined behaviour other than the access
// in question, so a pointer that comes from unseen code is as aligned as its
// type. Its assertions and its promises of alignment hold, and it is the job of
// the check `required-alignment` to hold it to those.
//
// Nothing here says how likely a fault is. That is for checks/policy.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESS_H

#include "checks/model/Entity.h"
#include "clang/AST/Expr.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/KnownBits.h"
#include <optional>

namespace clang::embedded_align {

struct FixedAddress;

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
  /// The unit shows all that is meant to be stored here.
  bool NeedsUnseenWrite = false;
  /// The entity whose value this is, as unseen code supplies it.
  Entity Supplier = {};
  /// If that is a field, and LocalAddresses is asked: the variable that has it,
  /// or the entity that points to its struct.
  Entity Holder = {};
  /// The bits that other files show to be 0, and 1.
  uint64_t Zero = 0, One = 0;
  /// The constant that another file supplies.
  const FixedAddress *Foreign = nullptr;
};

/// One step on the way from an origin to an address.
struct Step {
  enum Kind : uint8_t { Offset, Member, Mask, Argument, Result, Stored };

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

/// What has been added to an address: Offset, and some multiple of Stride.
struct Displacement {
  int64_t Offset = 0;
  llvm::Align Stride = llvm::Align(uint64_t(1) << 32);
};

/// One of the addresses that an expression can have. Its displacement is from
/// the origin. For a Constant or a Number, Offset is the value itself.
struct Address : Displacement {
  Address(const Origin *From, llvm::KnownBits Bits = {64}, int64_t Offset = 0)
      : Displacement{Offset}, From(From), Bits(std::move(Bits)) {}

  const Origin *From;
  /// The bits that are the same on every execution. Always 64 wide.
  llvm::KnownBits Bits;
  /// No unknown index or loop has gone into Offset.
  bool IsExact = true;
  /// It also stands for addresses from other origins that are like From.
  bool HasOtherOrigins = false;
  /// No path is known on which the expression has this address and no other.
  bool IsDoubtful = false;

  // Its history.

  /// It occurs only if code that is not seen overwrites a value which the
  /// function has read or stored, or which only this unit can name.
  bool NeedsUnseenWrite = false;
  /// It has been the address of a volatile object.
  bool WasVolatile = false;
  /// Bits have been set in it with `|`, and not masked off since.
  bool IsTagged = false;
  /// Some path to it has tested its low bits.
  bool WasTested = false;
  /// It has been rounded, to an alignment that is chosen at run time.
  bool WasRounded = false;
  /// A size that the program keeps in a field has gone into it, or one that it
  /// multiplies by a count.
  bool HasKeptSize = false;
  /// It has been stored in a field after a step of one byte.
  bool WasSteppedByOne = false;
  /// The alignment that conversions and promises on the way have claimed for
  /// it. Where that claim is wrong, the claim has the finding.
  llvm::Align Claimed = llvm::Align(1);
  /// The member that it has last been the address of, or null.
  const FieldDecl *Member = nullptr;
  /// The field that it has last been stored in, or null.
  const FieldDecl *KeptIn = nullptr;
  /// What has been added since it left that field, or else its origin.
  Displacement Recent;
  /// The last step of one way to it; the others are linked from that.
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

/// Prints as `object 'frame' +14, bits ...???10, doubtful`.
raw_ostream &operator<<(raw_ostream &Out, const Address &A);

} // namespace clang::embedded_align

#endif
