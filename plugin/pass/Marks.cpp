// Labels accesses in the IR, and recognises them in machine code.

#include "plugin/pass/Marks.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

namespace llvm::embedded_align {

/// A location that is equal to no other, and otherwise like that of \p I.
static DILocation *uniqueLocation(const Instruction &I, DILocalScope *Spare) {
  LLVMContext &Context = I.getContext();
  if (const DILocation *Own = I.getDebugLoc())
    return DILocation::getDistinct(Context, Own->getLine(), Own->getColumn(),
                                   Own->getScope(), Own->getInlinedAt());
  DILocalScope *Scope = I.getFunction()->getSubprogram();
  return DILocation::getDistinct(Context, 0, 0, Scope ? Scope : Spare);
}

static void addScope(Instruction &I, MDNode *Scope) {
  I.setMetadata(LLVMContext::MD_alias_scope,
                MDNode::concatenate(I.getMetadata(LLVMContext::MD_alias_scope),
                                    MDNode::get(I.getContext(), Scope)));
}

Marks::Marks(Module &Copy, ArrayRef<IrAccess> Accesses) {
  MDBuilder Builder(Copy.getContext());
  // No `noalias` list names this domain, so alias analysis learns nothing.
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain();
  // No function gets this as its own, so no debug information is emitted.
  DISubprogram *Spare =
      DIBuilder(Copy).createFunction(nullptr, "", "", nullptr, 0, nullptr, 0);

  for (auto [Index, A] : enumerate(Accesses)) {
    // Its copy gets no scope, and shares its location with all of the call.
    if (A.Shape.Kind == AccessKind::Argument)
      continue;
    auto &I = const_cast<Instruction &>(*A.Inst);
    MDNode *Scope = Builder.createAnonymousAliasScope(Domain);
    addScope(I, Scope);
    DILocation *Location = uniqueLocation(I, Spare);
    I.setDebugLoc(Location);
    OwnerOf[Scope] = Index;
    OwnerOf[Location] = Index;
    Holders.insert(I.getFunction());
  }

  // Two accesses that are merged keep their scopes only if both have one.
  Bystander = Builder.createAnonymousAliasScope(Domain);
  for (Function &F :
       make_filter_range(Copy, [&](Function &F) { return isIn(F); }))
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, StoreInst, MemIntrinsic>(I))
        addScope(I, Bystander);
}

std::optional<unsigned> Marks::ownerByLocation(const MachineInstr &MI) const {
  auto Mark = OwnerOf.find(MI.getDebugLoc().get());
  if (Mark == OwnerOf.end())
    return std::nullopt;
  return Mark->second;
}

static void setScopes(MachineMemOperand &Operand, MDNode *Scopes) {
  AAMDNodes Info = Operand.getAAInfo();
  Info.Scope = Scopes;
  Operand = MachineMemOperand(
      Operand.getPointerInfo(), Operand.getFlags(), Operand.getMemoryType(),
      Operand.getBaseAlign(), Info, Operand.getRanges(),
      Operand.getSyncScopeID(), Operand.getSuccessOrdering(),
      Operand.getFailureOrdering());
}

bool Marks::takeScopes(MachineMemOperand &Operand,
                       SmallVectorImpl<unsigned> &Owners) const {
  MDNode *Scopes = Operand.getAAInfo().Scope;
  if (!Scopes)
    return false;
  SmallVector<Metadata *> Others;
  for (Metadata *Scope : Scopes->operands()) {
    if (auto Mark = OwnerOf.find(Scope); Mark != OwnerOf.end())
      Owners.push_back(Mark->second);
    else if (Scope != Bystander)
      Others.push_back(Scope);
  }
  setScopes(Operand, Others.empty()
                         ? nullptr
                         : MDNode::get(Scopes->getContext(), Others));
  return Others.size() != Scopes->getNumOperands();
}

} // namespace llvm::embedded_align
