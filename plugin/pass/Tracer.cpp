// Follows accesses through the back end to the instructions that perform them.

#include "plugin/pass/Tracer.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/MC/MCSymbol.h"
#include <numeric>

namespace llvm::embedded_align {

bool Tracer::supports(const Triple &Target) {
  // These are the targets of the differential test.
  return Target.isARM() || Target.isThumb() || Target.isAArch64() ||
         Target.isRISCV() || Target.isSPARC() || Target.isMIPS() ||
         Target.isX86() ||
         is_contained({Triple::xtensa, Triple::msp430, Triple::avr},
                      Target.getArch());
}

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

Tracer::Tracer(Module &Copy, ArrayRef<Access> Accesses)
    : Target(Copy.getTargetTriple()) {
  MDBuilder Builder(Copy.getContext());
  // No `noalias` list names this domain, so alias analysis learns nothing.
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain();
  // No function gets this as its own, so no debug information is emitted.
  DISubprogram *Spare =
      DIBuilder(Copy).createFunction(nullptr, "", "", nullptr, 0, nullptr, 0);

  for (const Access &A : Accesses) {
    auto &I = const_cast<Instruction &>(*A.Inst);
    MDNode *Scope = Builder.createAnonymousAliasScope(Domain);
    addScope(I, Scope);
    DILocation *Location = uniqueLocation(I, Spare);
    I.setDebugLoc(Location);
    Marks[Scope] = Marks[Location] = Traces.size();
    Traces.push_back({A.Shape});
    Holders.insert(I.getFunction());
  }

  // Two accesses that are merged keep their scopes only if both have one.
  Bystander = Builder.createAnonymousAliasScope(Domain);
  for (Function &F :
       make_filter_range(Copy, [&](Function &F) { return traces(F); }))
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, StoreInst, MemIntrinsic>(I))
        addScope(I, Bystander);
}

Tracer::Path Tracer::pathOf(const MachineInstr &MI) {
  int Index = MI.findFirstPredOperandIdx();
  bool HasCondition = Index >= 0 && MI.getOperand(Index).isImm();
  return {MI.getParent(), HasCondition ? MI.getOperand(Index).getImm() : 0};
}

bool Tracer::Tally::covers(const MachineInstr &MI) const {
  return pathOf(MI) == First;
}

bool Tracer::Tally::add(const MachineInstr &MI) {
  if (Count == 0)
    First = pathOf(MI);
  if (!covers(MI))
    return false;
  ++Count;
  return true;
}

/// Calls \p Visit on each instruction, those in a bundle or delay slot too.
static void forEachInstruction(MachineFunction &MF,
                               function_ref<void(MachineInstr &)> Visit) {
  for (MachineBasicBlock &Block : MF)
    for (MachineInstr &MI : Block.instrs())
      if (!MI.isBundle())
        Visit(MI);
}

static std::string calleeOf(const MachineInstr &Call) {
  for (const MachineOperand &Operand : Call.operands()) {
    if (Operand.isSymbol())
      return Operand.getSymbolName();
    if (Operand.isGlobal())
      return Operand.getGlobal()->getName().str();
    if (Operand.isMCSymbol())
      return Operand.getMCSymbol()->getName().str();
  }
  return {};
}

static bool isCall(const MachineInstr &MI) {
  // Not every target flags its tail call as a call.
  return MI.isCall(MachineInstr::IgnoreBundle) ||
         (MI.isReturn(MachineInstr::IgnoreBundle) && !calleeOf(MI).empty());
}

static unsigned widthOf(const MachineMemOperand &Operand) {
  return Operand.getSize().getValue().getKnownMinValue();
}

static bool canPerform(const MachineMemOperand &Operand, AccessKind Kind) {
  if (!Operand.getSize().hasValue())
    return false;
  if (Kind == AccessKind::Load)
    return Operand.isLoad();
  if (Kind == AccessKind::Store || Kind == AccessKind::Memset)
    return Operand.isStore();
  return true;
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

std::optional<unsigned> Tracer::ownerByLocation(const MachineInstr &MI) const {
  auto Mark = Marks.find(MI.getDebugLoc().get());
  if (Mark == Marks.end())
    return std::nullopt;
  return Mark->second;
}

/// Finds the accesses that \p Operand is a piece of, and takes their marks off
/// it: tail merging compares operands, and must find them as it would have.
SmallVector<unsigned, 1> Tracer::claim(const MachineInstr &MI,
                                       MachineMemOperand &Operand) const {
  SmallVector<unsigned, 1> Owners;
  bool IsMarked = false;
  if (MDNode *Scopes = Operand.getAAInfo().Scope) {
    SmallVector<Metadata *> Others;
    for (Metadata *Scope : Scopes->operands()) {
      if (auto Mark = Marks.find(Scope); Mark != Marks.end())
        Owners.push_back(Mark->second);
      else if (Scope != Bystander)
        Others.push_back(Scope);
    }
    IsMarked = Others.size() != Scopes->getNumOperands();
    setScopes(Operand, Others.empty()
                           ? nullptr
                           : MDNode::get(Scopes->getContext(), Others));
  }
  // Literal pools and stack temporaries share the location, but have no value.
  if (!IsMarked && Operand.getValue())
    if (std::optional<unsigned> Owner = ownerByLocation(MI))
      Owners.push_back(*Owner);
  erase_if(Owners, [&](unsigned Owner) {
    return !canPerform(Operand, Traces[Owner].Shape.Kind);
  });
  return Owners;
}

/// The late passes of ARM and RISC-V pair up words and expand what is wider.
/// Narrower pieces are final, as is a word that has no other to pair with.
bool Tracer::mayChangeLate(const PieceMap &Pieces) const {
  if (!isARM() && !Target.isRISCV())
    return true;
  SmallDenseMap<std::pair<unsigned, unsigned>, unsigned> BytesInWords;
  for (const auto &[Operand, P] : Pieces) {
    if (widthOf(*Operand) < 4)
      continue;
    for (unsigned Owner : P.Owners) {
      unsigned &Bytes = BytesInWords[{Owner, Operand->isStore()}];
      Bytes += widthOf(*Operand) * P.Selected.Count;
      if (Bytes > 4)
        return true;
    }
  }
  return false;
}

bool Tracer::beforeAllocation(MachineFunction &MF) {
  if (!traces(MF.getFunction()))
    return false;
  PieceMap Pieces;
  SmallPtrSet<const MachineMemOperand *, 32> Claimed;
  bool HasBlockCopy = false;
  forEachInstruction(MF, [&](MachineInstr &MI) {
    if (std::optional<unsigned> Owner = ownerByLocation(MI)) {
      bool TouchesMemory = MI.mayLoadOrStore(MachineInstr::IgnoreBundle);
      Traces[*Owner].LeftCode |= TouchesMemory;
      if (isCall(MI))
        Traces[*Owner].Callee = calleeOf(MI);
      else
        HasBlockCopy |= TouchesMemory && MI.memoperands_empty();
    }
    for (MachineMemOperand *Operand : MI.memoperands()) {
      if (Claimed.insert(Operand).second)
        if (auto Owners = claim(MI, *Operand); !Owners.empty())
          Pieces[Operand].Owners = std::move(Owners);
      if (auto *Entry = Pieces.find(Operand); Entry != Pieces.end())
        Entry->second.Selected.add(MI);
    }
  });
  if (!HasBlockCopy && !mayChangeLate(Pieces)) {
    recordAsSelected(Pieces);
    return false;
  }
  InFlight[&MF] = std::move(Pieces);
  return true;
}

void Tracer::Trace::addPiece(bool IsStore, unsigned Width) {
  (IsStore ? Found.Stores : Found.Loads).push_back(Width);
}

/// Records the pieces that have not been seen in an emitted instruction.
void Tracer::recordAsSelected(const PieceMap &Pieces) {
  for (const auto &[Operand, P] : Pieces)
    for (unsigned I = P.Emitted.Count; I < P.Selected.Count; ++I)
      for (unsigned Owner : P.Owners)
        Traces[Owner].addPiece(Operand->isStore(), widthOf(*Operand));
}

/// Gives each access that \p MI has a part in one piece, as wide as that part.
void Tracer::recordPieces(const MachineInstr &MI, const PieceMap &Pieces) {
  SmallMapVector<std::pair<unsigned, unsigned>, unsigned, 2> Widths;
  for (const MachineMemOperand *Operand : MI.memoperands()) {
    const auto *Entry = Pieces.find(Operand);
    if (Entry == Pieces.end() || !Entry->second.Emitted.covers(MI))
      continue;
    // A late expansion (ARM's ldrd without a register pair, any word on AVR)
    // leaves the whole operand on each of the instructions that it makes.
    const Piece &P = Entry->second;
    unsigned Width = divideCeil(widthOf(*Operand) * P.Selected.Count,
                                std::max(P.Selected.Count, P.Emitted.Count));
    for (unsigned Owner : P.Owners)
      Widths[{Owner, Operand->isStore()}] += Width;
  }
  for (auto [Key, Width] : Widths)
    Traces[Key.first].addPiece(Key.second, Width);
}

/// ARM copies blocks with an ldm and an stm that have no memory operands.
void Tracer::recordRegisterList(const MachineInstr &MI) {
  if (!MI.isVariadic(MachineInstr::IgnoreBundle) || MI.isInlineAsm() ||
      !MI.mayLoadOrStore(MachineInstr::IgnoreBundle) ||
      MI.getFlag(MachineInstr::FrameSetup) ||
      MI.getFlag(MachineInstr::FrameDestroy))
    return;
  std::optional<unsigned> Owner = ownerByLocation(MI);
  if (!Owner)
    return;
  Trace &T = Traces[*Owner];
  if (T.Callee || !T.Shape.isIntrinsic() || !T.RegisterLists.add(MI))
    return;
  // The description counts the first register of the list.
  unsigned Registers =
      MI.getNumExplicitOperands() - MI.getDesc().getNumOperands() + 1;
  T.addPiece(MI.mayStore(MachineInstr::IgnoreBundle), Registers * 4);
}

void Tracer::beforeEmission(MachineFunction &MF) {
  auto Waiting = InFlight.find(&MF);
  if (Waiting == InFlight.end())
    return;
  PieceMap Pieces = std::move(Waiting->second);
  InFlight.erase(Waiting);

  forEachInstruction(MF, [&](MachineInstr &MI) {
    for (const MachineMemOperand *Operand : MI.memoperands())
      if (auto *Entry = Pieces.find(Operand); Entry != Pieces.end())
        Entry->second.Emitted.add(MI);
  });

  forEachInstruction(MF, [&](MachineInstr &MI) {
    if (!MI.memoperands_empty())
      recordPieces(MI, Pieces);
    else if (isARM())
      recordRegisterList(MI);
  });

  // Tail merging keeps one of two equal operands. The other's piece is still
  // performed, as it was selected.
  recordAsSelected(Pieces);
}

Lowering Tracer::Trace::conclude(const Triple &Target) const {
  // The back end removes dead code, at -O0 too.
  if (!LeftCode && !Callee && Found.pieces().empty())
    return {};
  // Any other access that calls something is finding a thread-local address.
  if (Callee &&
      (Shape.IsAtomic || (Shape.isIntrinsic() && Found.Stores.empty())))
    return {Lowering::Call, {}, {}, *Callee};
  if (Shape.IsAtomic)
    return Lowering::unknown("the target expands it in a way of its own");
  if (Shape.isIntrinsic() &&
      std::accumulate(Found.Stores.begin(), Found.Stores.end(), uint64_t{0}) <
          Shape.Width)
    return Lowering::unknown(
        "it becomes a loop, or instructions that do not state their width");
  Lowering Sorted = Found;
  sort(Sorted.Loads, std::greater<>());
  sort(Sorted.Stores, std::greater<>());
  // x86 selects a word load for an aligned byte, and leaves its operand narrow.
  if (Target.isX86() && Shape.Kind == AccessKind::Load && !Shape.IsVolatile &&
      Shape.Alignment >= 4 && !Sorted.isWhole() && Sorted.Loads.back() < 4)
    return Lowering::unknown("the target may widen its last piece");
  return Sorted;
}

std::vector<Lowering> Tracer::lowerings() const {
  std::vector<Lowering> Result;
  Result.reserve(Traces.size());
  for (const Trace &T : Traces)
    Result.push_back(T.conclude(Target));
  return Result;
}

} // namespace llvm::embedded_align
