// Tries every order of a struct's members, without laying out each.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_ORDERSEARCH_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_ORDERSEARCH_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include <optional>
#include <vector>

namespace clang::embedded_align::tool {

/// What decides where a member goes. All are in bits.
struct MemberShape {
  uint64_t Size;
  uint64_t Align;
  /// For a bit-field, the size of its type. Otherwise it is 0.
  uint64_t Unit;
};

/// The order of \p Members, as indices, that ends soonest after bit \p Start.
/// Gives nothing if they have too many different shapes.
std::optional<std::vector<unsigned>>
findTightestOrder(ArrayRef<MemberShape> Members, uint64_t Start);

} // namespace clang::embedded_align::tool

#endif
