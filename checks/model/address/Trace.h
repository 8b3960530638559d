// Reads off a value's nodes which entity it is made from.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_TRACE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_TRACE_H

#include "checks/model/Entity.h"
#include "llvm/Support/Alignment.h"

namespace clang::embedded_align {

struct Node;

struct Trace {
  /// The entity that the value is moved on from, or the variable that it points
  /// into, as `Itself`.
  Entity Base;
  /// The value is just what Base holds.
  bool IsBase = false;
  /// Set for an integer constant.
  std::optional<int64_t> Value;
  /// What an integer is known to be a multiple of.
  llvm::Align Alignment;
};

/// \p Value may be null.
Trace traceOf(const Node *Value);

/// The entity that \p N is the value of, if it is a parameter.
Entity entityOf(const Node &N);

} // namespace clang::embedded_align

#endif
