// Selects the accesses of a module that are worth asking the back end about.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_IRACCESS_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_IRACCESS_H

#include "plugin/pass/MachineAccess.h"
#include <vector>

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace llvm::embedded_align {

/// An access that is under-aligned, or volatile and not a single word.
struct IrAccess {
  const Instruction *Inst;
  AccessShape Shape;
  /// The alignment that the access would have if nothing were packed.
  Align Natural;

  bool isUnderAligned() const { return Shape.Alignment < Natural; }
};

/// The accesses of the functions that \p M emits. A copy of the module gives
/// the same accesses in the same order.
std::vector<IrAccess> findAccesses(const Module &M);

/// Makes the instruction of \p A state at least its natural alignment.
void alignNaturally(const IrAccess &A);

} // namespace llvm::embedded_align

#endif
