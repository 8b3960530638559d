// Records on each access of the IR how the back end will lower it.

#include "plugin/pass/Annotate.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::embedded_align {

/// The kind of metadata for each `Lowering::Form`.
constexpr StringLiteral Kinds[] = {
    "embedded.align.split", "embedded.align.call", "embedded.align.unknown"};

/// An earlier run may have seen an access before the optimiser aligned it.
static void removeAnnotations(Module &M) {
  SmallVector<StringRef> Known;
  M.getMDKindNames(Known);
  for (StringRef Kind : Kinds) {
    if (!is_contained(Known, Kind))
      continue;
    unsigned ID = M.getMDKindID(Kind);
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        I.setMetadata(ID, nullptr);
  }
}

static MDNode *nodeFor(LLVMContext &Context, const MachineAccess &Lowered) {
  if (Lowered.Is != MachineAccess::Inline)
    return MDNode::get(Context, MDString::get(Context, Lowered.Detail));
  SmallVector<Metadata *, 8> Widths;
  for (unsigned Width : Lowered.pieces())
    Widths.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Width)));
  return MDNode::get(Context, Widths);
}

void annotate(Module &M, const ModuleReport &Report) {
  removeAnnotations(M);
  for (const FunctionReport &F : Report.Functions)
    for (const AccessReport &A : F.Accesses)
      const_cast<Instruction *>(A.Inst)->setMetadata(
          Kinds[A.Lowered.Is], nodeFor(M.getContext(), A.Lowered));
}

} // namespace llvm::embedded_align
