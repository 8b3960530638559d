// Ranges of addresses, and the accesses that they accept.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_REGION_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_REGION_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace clang::embedded_align {

struct TableRow;

struct Region {
  static constexpr unsigned AnyWidth = ~0U;

  uint64_t First;
  uint64_t Last;
  bool IsDevice = true;
  /// The sizes in bytes that it accepts, or-ed together.
  unsigned Widths = AnyWidth;
  /// The row of the register table that gives it, if one does.
  const TableRow *Listed = nullptr;

  bool contains(uint64_t Address) const {
    return First <= Address && Address <= Last;
  }
  bool accepts(uint64_t Bytes) const { return Widths & Bytes; }
};

/// Reads a list of widths in bits, such as `16,32`, into the form of Widths.
Expected<unsigned> parseWidths(StringRef Text);

/// Reads entries such as `0x40000000-0x4000ffff:device:16,32`, which semicolons
/// or line breaks separate.
Expected<std::vector<Region>> parseRegions(StringRef Text);

} // namespace clang::embedded_align

#endif
