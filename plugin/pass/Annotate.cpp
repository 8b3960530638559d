// Records on each access of the IR how the back end will lower it.

#include "plugin/pass/Annotate.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::embedded_align {

constexpr StringLiteral SplitKind = "embedded.align.split";
constexpr StringLiteral CallKind = "embedded.align.call";

/// An earlier run may have seen an access before the optimiser aligned it.
static void removeAnnotations(Module &M) {
  SmallVector<StringRef> Known;
  M.getMDKindNames(Known);
  for (StringRef Kind : {SplitKind, CallKind}) {
    if (!is_contained(Known, Kind))
      continue;
    unsigned ID = M.getMDKindID(Kind);
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        I.setMetadata(ID, nullptr);
  }
}

static MDNode *widthList(LLVMContext &Context, ArrayRef<unsigned> Widths) {
  SmallVector<Metadata *, 8> Operands;
  for (unsigned Width : Widths)
    Operands.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), Width)));
  return MDNode::get(Context, Operands);
}

void annotate(Module &M, const ModuleReport &Report) {
  removeAnnotations(M);
  LLVMContext &Context = M.getContext();
  for (const FunctionReport &F : Report.Functions) {
    for (const AccessReport &A : F.Accesses) {
      auto &I = const_cast<Instruction &>(*A.Inst);
      if (A.Lowered.Is == Lowering::Inline)
        I.setMetadata(SplitKind, widthList(Context, A.Lowered.pieces()));
      else if (A.Lowered.Is == Lowering::Call)
        I.setMetadata(
            CallKind,
            MDNode::get(Context, MDString::get(Context, A.Lowered.Detail)));
    }
  }
}

} // namespace llvm::embedded_align
