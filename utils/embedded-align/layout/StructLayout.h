// Where the members of a struct lie on the target.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_STRUCTLAYOUT_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_STRUCTLAYOUT_H

#include "utils/embedded-align/support/Place.h"
#include <optional>

namespace clang {
class RecordDecl;
} // namespace clang

namespace clang::embedded_align::tool {

/// A member, or bits that no member uses.
struct LayoutPart {
  enum Kind { Member, BitField, Base, Hole, TailPadding };

  Kind Is;
  uint64_t BitOffset;
  uint64_t Bits;
  std::string Name = {};
  std::string Type = {};
  /// What the member's type needs, and what packing leaves it, in bytes.
  uint64_t NaturalAlign = 1;
  uint64_t Align = 1;
  /// For a bit-field, the aligned unit of its type that holds it, or its own
  /// bytes if it fits in none.
  uint64_t ContainerOffset = 0;
  uint64_t ContainerSize = 0;

  bool isPadding() const { return Is == Hole || Is == TailPadding; }
  bool isMisaligned() const { return Align < NaturalAlign; }
};

struct Reordering {
  std::vector<std::string> Members;
  uint64_t Size;
};

struct StructLayout {
  /// "struct", "class" or "union".
  std::string Kind;
  std::string Name;
  Place Where;
  unsigned LastLine = 0;
  uint64_t Size = 0;
  uint64_t Align = 0;
  bool IsPacked = false;
  bool IsRegisterMap = false;
  /// By offset. The members of an anonymous struct or union stand in for it.
  std::vector<LayoutPart> Slots = {};
  /// Set if another order is smaller, and the order is ours to change.
  std::optional<Reordering> Smaller = {};
  /// Some order that was not tried may be smaller than any that was.
  bool HasUntriedOrders = false;

  uint64_t paddingBits() const;
  bool hasMisalignedMember() const;
};

/// The name of \p Record, or that of its typedef. It is empty if it has
/// neither.
std::string recordName(const RecordDecl &Record);

/// Neither looks for another order nor sets `IsRegisterMap`.
StructLayout describeLayout(const RecordDecl &Record);

} // namespace clang::embedded_align::tool

#endif
