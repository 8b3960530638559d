// Labels accesses in the IR, and recognises them in machine code.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_MARKS_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_MARKS_H

#include "plugin/pass/IrAccess.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Metadata.h"

namespace llvm {
class MachineInstr;
class MachineMemOperand;
} // namespace llvm

namespace llvm::embedded_align {

/// Gives each access two marks that the back end carries along and does not act
/// on: an alias scope, which reaches the memory operands of its pieces, and a
/// debug location, which reaches a call and most pieces that lose the scope.
/// The owner of a mark is the index of its access.
class Marks {
public:
  /// Marks \p Accesses, which are those of \p Copy.
  Marks(Module &Copy, ArrayRef<IrAccess> Accesses);

  /// Whether \p F has a marked access.
  bool isIn(const Function &F) const { return Holders.contains(&F); }

  std::optional<unsigned> ownerByLocation(const MachineInstr &MI) const;

  /// Moves the marks of \p Operand to \p Owners: tail merging compares
  /// operands, and must find them as it would have. Returns whether it has kept
  /// the scopes of an instruction of the IR, so that \p Owners is complete even
  /// if it is empty.
  bool takeScopes(MachineMemOperand &Operand,
                  SmallVectorImpl<unsigned> &Owners) const;

private:
  /// By scope and by location.
  DenseMap<const Metadata *, unsigned> OwnerOf;
  /// The scope that all accesses of the holders share, marked or not.
  MDNode *Bystander = nullptr;
  SmallPtrSet<const Function *, 16> Holders;
};

} // namespace llvm::embedded_align

#endif
