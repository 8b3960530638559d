// Compares the sizes of two builds, symbol by symbol.

#ifndef EMBEDDED_ALIGN_UTILS_SIZE_DIFF_H
#define EMBEDDED_ALIGN_UTILS_SIZE_DIFF_H

#include "utils/embedded-align/size/Objects.h"
#include <optional>

namespace clang::embedded_align::tool {

/// A size of 0 stands for a symbol that is not in that build.
struct SizeChange {
  std::string Name;
  uint64_t Before = 0;
  uint64_t After = 0;

  int64_t change() const { return static_cast<int64_t>(After - Before); }
};

struct SizeChanges {
  /// Those that changed, by the magnitude of the change.
  std::vector<SizeChange> Symbols;
  /// Over all symbols.
  SizeChange Total;
};

struct SizeDiff {
  SizeChanges Functions, Data;
  /// The most that the functions may grow by, together, in bytes.
  std::optional<uint64_t> Budget = {};

  bool isOverBudget() const {
    return Budget && Functions.Total.change() > 0 &&
           uint64_t(Functions.Total.change()) > *Budget;
  }
};

/// Reads the functions of a report that `size --format=json` wrote.
Expected<std::vector<SizedSymbol>> parseSavedReport(StringRef Text);

/// Each path is an ELF file, an archive or a saved report.
Expected<SizeDiff> diffBuilds(StringRef Old, StringRef New);

} // namespace clang::embedded_align::tool

#endif
