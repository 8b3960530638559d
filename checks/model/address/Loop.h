// The loops of a function, and the variables that they step.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_LOOP_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_LOOP_H

#include "checks/model/address/Memory.h"
#include "clang/Analysis/CFG.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

struct Loop {
  /// Finds the blocks from which \p Latches lead back to \p Head, and what
  /// their code can change.
  Loop(const CFGBlock &Head, ArrayRef<const CFGBlock *> Latches);

  /// Rewrites each variable that moves by a constant step as its start plus
  /// that step times one shared count of trips. This keeps two pointers that
  /// move together related, and gives a counted loop's end exactly.
  void relateSteps(ValueGraph &Graph);

  llvm::DenseSet<const CFGBlock *> Blocks;
  /// A jump enters the loop other than at its head.
  bool IsIrreducible = false;
  /// The loop calls, or writes to something other than a local variable.
  bool WritesMemory = false;
  /// The variables that it assigns, and those whose address it takes.
  llvm::SmallPtrSet<const VarDecl *, 8> Assigned, Addressed;

  /// A slot that the loop changes. Its value is a Merge at the loop's head.
  struct Carried {
    Slot At;
    SmallVector<Guarded, 2> Inputs;
  };
  std::vector<Carried> Changes;
  /// The Merge nodes that take those slots out of the loop.
  SmallVector<Node *> Exits;
  /// The conditions whose failure ends the loop.
  llvm::SmallPtrSet<const Node *, 2> Continues;
  /// The number of the last node made before the loop.
  unsigned LastOutside = 0;
};

} // namespace clang::embedded_align

#endif
