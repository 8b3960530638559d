// The text of a register table: what is known of a chip's registers, by the
// names that its vendor's headers give them. docs/register-table.md has the
// format.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_TABLE_TABLE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_TABLE_TABLE_H

#include "checks/svd/RegisterTraits.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::embedded_align {

/// One line of a table, with the headings above it. It points into the text.
struct TableRow {
  enum Kind {
    /// The Items are bits of the register, which have the Effect.
    Flags,
    /// The register behaves like memory, whatever else says so.
    Plain,
    /// The Subject is a range of addresses, and the Items are its widths.
    Widths,
  };

  StringRef Family;
  /// Macros, of which one has to be defined. Empty if the row always holds.
  StringRef When;
  StringRef Source;
  unsigned Line = 0;
  StringRef Subject;
  Kind Is = Flags;
  WriteEffect Effect = OneClears;
  StringRef Items;

  /// Whether the Subject is a pattern for \p Name.
  bool names(StringRef Name) const;
};

/// Some bits of a register, as a row gives them.
struct TableBits {
  /// For messages. Empty if they have none.
  std::string Name;
  /// The header's macro for their mask; empty if the row gives the mask.
  std::string Macro = {};
  /// The macro is the number of a bit.
  bool IsPosition = false;
  uint64_t Mask = 0;
};

/// A range of addresses, as a row gives it.
struct TableRange {
  /// A number, or the header's macro for one.
  StringRef First;
  uint64_t Bytes;
  /// The sizes in bytes that it accepts, or-ed together.
  unsigned Widths;
};

/// The rows of \p Text. This is done for each compile, so it leaves subjects
/// and items unread until they are needed.
Expected<std::vector<TableRow>> splitTable(StringRef Text);

Expected<std::vector<TableBits>> bitsOf(const TableRow &Row);
Expected<TableRange> rangeOf(const TableRow &Row);

/// Reads all of \p Text. If this succeeds, so do the functions above.
llvm::Error validateTable(StringRef Text);

/// The text of each table that is built in.
ArrayRef<StringRef> builtInTables();

} // namespace clang::embedded_align

#endif
