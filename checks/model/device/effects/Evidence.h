// The side effects of a register, and how they came to be known.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_EVIDENCE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_EVIDENCE_H

#include "checks/svd/RegisterTraits.h"
#include "clang/Basic/SourceLocation.h"
#include <string>

namespace clang::embedded_align {

struct TableRow;

struct Evidence {
  enum Kind {
    /// The architecture, a mark in the SVD file, or the user's pattern.
    Stated,
    /// A row of a register table.
    Listed,
    /// The text of the SVD file's descriptions.
    Described,
    /// The struct fits a peripheral of the SVD file.
    Matched,
    /// It is half of a set/clear pair.
    Paired,
    /// The program acknowledges a flag by writing just that.
    Acknowledged,
    /// The program ORs in a flag that it has just found set.
    TestedThenOred,
  };

  Kind Is;
  RegisterTraits Traits = {};
  /// The declaration or statement that shows it.
  SourceLocation Where = {};
  /// What is Listed, the register that is Matched, or the other half of the
  /// pair.
  std::string Name = {};
  const TableRow *Row = nullptr;
  /// Where the whole register is taken for flags, those that were seen to be.
  uint64_t SeenFlags = 0;
};

} // namespace clang::embedded_align

#endif
