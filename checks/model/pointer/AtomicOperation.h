// Atomic operations, in each of their spellings.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_ATOMICOPERATION_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_ATOMICOPERATION_H

#include "checks/model/Code.h"
#include "llvm/Support/Alignment.h"

namespace clang::embedded_align {

struct AtomicOperation {
  /// A pointer to the object, or an lvalue of it.
  const Expr *Operand;
  QualType Type;
  /// Clang makes it a library call if it sees that the object is under-aligned.
  /// It never does that with `__sync_*`, and cannot see into a member function.
  bool HasFallback;
};

/// The operation that \p S is: an `__atomic`, `__c11_atomic` or `__sync`
/// builtin, one for an exclusive access, an access to an `_Atomic` object, a
/// member function of `std::atomic`, or the construction of a
/// `std::atomic_ref`.
std::optional<AtomicOperation> atomicOperationAt(Site S);

/// The alignment that an atomic instruction needs for \p Type, which is its
/// size. It is 1 for a type that only a library call can handle, however it is
/// aligned.
llvm::Align atomicAlignment(QualType Type, const ASTContext &Context);

/// Whether \p S is the operand of an atomic operation that \p Parent is, or is
/// the callee of.
bool isAtomicOperand(Site S, const Stmt &Parent, Code &Body);

} // namespace clang::embedded_align

#endif
