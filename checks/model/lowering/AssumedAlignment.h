// Answers "what alignment does the compiler assume?". That follows from the
// expression alone, and decides which instructions are chosen. What the address
// really is, is the address analysis's question.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_ASSUMEDALIGNMENT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_ASSUMEDALIGNMENT_H

#include "checks/model/lowering/AccessPath.h"
#include "checks/model/lowering/Packing.h"

namespace clang::embedded_align {

/// The compiler takes the address to be Offset past a multiple of Base.
struct AssumedAlignment {
  llvm::Align Base;
  uint64_t Offset = 0;
  /// The innermost packing on the way that lowered a member's alignment. The
  /// object can be aligned all the same, as in `packed, aligned(4)`.
  std::optional<Packing> PackedBy = std::nullopt;

  llvm::Align alignment() const { return llvm::commonAlignment(Base, Offset); }

  /// The same for the address \p Bytes further on.
  AssumedAlignment plus(int64_t Bytes) const {
    return {Base, Offset + Bytes, PackedBy};
  }
};

/// What \p By assumes, before optimising, of the object at the end of \p Path.
/// For a bit-field that is the byte with its first bit.
AssumedAlignment assumedAlignment(const AccessPath &Path,
                                  const ASTContext &Context,
                                  Compiler By = Compiler::Clang);

/// The same for an lvalue, or for what the value of a pointer points to.
inline AssumedAlignment assumedAlignment(const Expr &E,
                                         const ASTContext &Context) {
  return assumedAlignment(pathOf(E, Context), Context);
}

} // namespace clang::embedded_align

#endif
