// What the rest of the program says of the entities of one file. It holds no
// AST, and is the one way by which knowledge from other files comes in.
//
// Addresses flow forwards as Holdings, which can only prove or locate. Needs
// flow backwards, from an access to the code that supplies its address. That
// code then judges its own address, so a finding sits in the file that can mend
// it, and an editor finds it with no new link.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_OUTSIDE_FACTS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_OUTSIDE_FACTS_H

#include "checks/support/Bytes.h"
#include "llvm/Support/Alignment.h"
#include <map>
#include <vector>

namespace clang::embedded_align {

/// Names an entity in every file. The lowest byte is its slot, and the others
/// are a hash that stands for the declaration.
using Key = uint64_t;

constexpr Key withSlot(Key K, uint8_t Slot) { return (K & ~Key(0xFF)) | Slot; }
constexpr uint8_t slotOf(Key K) { return K & 0xFF; }

/// A note about a place in any file.
struct Remark {
  std::string File;
  unsigned Line = 0, Column = 0;
  std::string Message;
};
inline auto fieldsOf(Remark &R) {
  return std::tie(R.File, R.Line, R.Column, R.Message);
}

/// What an address is used as.
struct Usage {
  enum Kind : uint8_t {
    /// It is only handed over.
    Nothing,
    /// Hardware is given it, which matters only if it is a declared buffer.
    Buffer,
    Number,
    Struct,
    Other,
  };
  Kind Is = Nothing;
  /// A volatile object, or a block of registers.
  bool IsRegister = false;
  /// An array of such objects.
  bool IsWalked = false;
  /// It is converted from `void *`.
  bool IsUntyped = false;
  /// The object is a pointer, or has one in it.
  bool HoldsPointer = false;
  /// The object has at least this many bytes.
  uint8_t Size = 0;
};
inline auto fieldsOf(Usage &U) {
  return std::tie(U.Is, U.IsRegister, U.IsWalked, U.IsUntyped, U.HoldsPointer,
                  U.Size);
}

/// What an address goes through on its way, each vaguer than the last.
enum class Passage : uint8_t { Calls, Field, UntypedField };

/// The values of an integer argument for which an access is made: from First up
/// to Last, wrapping round.
struct ArgumentRange {
  uint8_t Slot = 0, Width = 0;
  uint64_t First = 0, Last = 0;

  bool contains(int64_t Value) const {
    uint64_t Mask = llvm::maxUIntN(Width);
    return ((Value - First) & Mask) <= ((Last - First) & Mask);
  }
};
inline auto fieldsOf(ArgumentRange &R) {
  return std::tie(R.Slot, R.Width, R.First, R.Last);
}

/// What some code needs of each address that an entity is given.
struct Claim {
  /// The check that reports a supplier, in the words "Subject, but the address
  /// is odd; Outcome".
  std::string Check, Subject, Outcome;
  /// How the end of the trail can be made fit for any address, if it can.
  std::string Remedy;
  /// The logarithms of Demand::Required and Demand::Needed.
  uint8_t Required = 0, Needed = 0;
  /// What is added to the address before the access.
  int64_t Offset = 0;
  Usage As;
  Passage Through = Passage::Calls;
  /// The access is made, and by nothing vaguer than a direct call.
  bool IsSure = false;
  /// The way there has a call through a pointer.
  bool IsDispatched = false;
  /// It has a copy from one field or global into another that mixes addresses.
  bool IsRelayed = false;
  /// It needs more than a conversion to the pointer's type is held to.
  bool IsBeyondType = false;
  /// The function that has the access, while all the way there is in files that
  /// define it. Those have the finding without any help.
  Key Home = 0;
  std::vector<ArgumentRange> Only;
  /// From the supplier on to the access.
  std::vector<Remark> Trail;

  llvm::Align required() const { return llvm::Align(uint64_t(1) << Required); }
  llvm::Align needed() const { return llvm::Align(uint64_t(1) << Needed); }
  /// Where any address will do, one that is known to be wrong still counts.
  llvm::Align wanted() const { return Needed ? needed() : required(); }
};
inline auto fieldsOf(Claim &C) {
  return std::tie(C.Check, C.Subject, C.Outcome, C.Remedy, C.Required, C.Needed,
                  C.Offset, C.As, C.Through, C.IsSure, C.IsDispatched,
                  C.IsRelayed, C.IsBeyondType, C.Home, C.Only, C.Trail);
}

/// An integer constant that an entity can hold as an address.
struct FixedAddress {
  uint64_t Value = 0;
  /// The logarithm of the steps by which it varies; 0xFF if it does not.
  uint8_t Stride = 0xFF;
  bool WasVolatile = false;
  Remark Set;
};
inline auto fieldsOf(FixedAddress &A) {
  return std::tie(A.Value, A.Stride, A.WasVolatile, A.Set);
}

/// What is true of all that an entity is given.
struct Holdings {
  /// The low bits that are known to be 0, and 1.
  uint16_t Zero = 0, One = 0;
  /// All its suppliers are known, and are held to this alignment's logarithm.
  uint8_t Checked = 0;
  std::vector<FixedAddress> Constants;
  /// It holds nothing else.
  bool IsConstant = false;
  /// It is a function that nothing in the program leads to.
  bool IsUnused = false;

  bool empty() const {
    return !Zero && !One && !Checked && Constants.empty() && !IsUnused;
  }
};
inline auto fieldsOf(Holdings &H) {
  return std::tie(H.Zero, H.One, H.Checked, H.Constants, H.IsConstant,
                  H.IsUnused);
}

struct Fact {
  Holdings Holds;
  std::vector<Claim> Claims;
};
inline auto fieldsOf(Fact &F) { return std::tie(F.Holds, F.Claims); }

/// The facts for one file.
class OutsideFacts {
public:
  virtual ~OutsideFacts() = default;

  /// Null if nothing is known. The fact lives as long as this object.
  virtual const Fact *find(Key Of) const = 0;
};

} // namespace clang::embedded_align

#endif
