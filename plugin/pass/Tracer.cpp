// Follows accesses through the back end to the instructions that perform them.

#include "plugin/pass/Tracer.h"
#include "llvm/CodeGen/MachineFunction.h"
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

Tracer::Tracer(Module &Copy, ArrayRef<IrAccess> Accesses)
    : Target(Copy.getTargetTriple()), Marked(Copy, Accesses) {
  for (const IrAccess &A : Accesses)
    Traces.push_back({A.Shape});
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

/// Finds the accesses that \p Operand is a piece of.
Tracer::Piece Tracer::claim(const MachineInstr &MI,
                            MachineMemOperand &Operand) const {
  Piece Found;
  Found.HasScope = Marked.takeScopes(Operand, Found.Owners);
  // Literal pools and stack temporaries share the location, but have no value.
  if (!Found.HasScope && Operand.getValue())
    if (std::optional<unsigned> Owner = Marked.ownerByLocation(MI))
      Found.Owners.push_back(*Owner);
  erase_if(Found.Owners, [&](unsigned Owner) {
    return !canPerform(Operand, Traces[Owner].Shape.Kind);
  });
  return Found;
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

/// Notes what the location of \p MI tells, which its operands may not.
void Tracer::Trace::noteLocated(const MachineInstr &MI,
                                const PieceMap &Pieces) {
  LeftCode |= MI.mayLoadOrStore(MachineInstr::IgnoreBundle);
  auto HasScope = [&](const MachineMemOperand *Operand) {
    return Pieces.lookup(Operand).HasScope;
  };
  if (isCall(MI))
    Callee = calleeOf(MI);
  else if (MI.mayStore(MachineInstr::IgnoreBundle))
    HasOpaqueStore |= none_of(MI.memoperands(), HasScope);
}

bool Tracer::beforeAllocation(MachineFunction &MF) {
  if (!traces(MF.getFunction()))
    return false;
  PieceMap Pieces;
  SmallPtrSet<const MachineMemOperand *, 32> Claimed;
  bool HasBlockCopy = false;
  forEachInstruction(MF, [&](MachineInstr &MI) {
    for (MachineMemOperand *Operand : MI.memoperands()) {
      if (Claimed.insert(Operand).second)
        if (Piece Found = claim(MI, *Operand); !Found.Owners.empty())
          Pieces[Operand] = std::move(Found);
      if (auto *Entry = Pieces.find(Operand); Entry != Pieces.end())
        Entry->second.Selected.add(MI);
    }
    if (std::optional<unsigned> Owner = Marked.ownerByLocation(MI)) {
      Traces[*Owner].noteLocated(MI, Pieces);
      HasBlockCopy |=
          MI.memoperands_empty() && MI.mayStore(MachineInstr::IgnoreBundle);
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
  std::optional<unsigned> Owner = Marked.ownerByLocation(MI);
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

MachineAccess Tracer::Trace::conclude(const Triple &Target) const {
  if (Shape.Kind == AccessKind::Argument)
    return MachineAccess::unknown(
        "its copy cannot be told from the rest of the call");
  // The back end removes dead code, at -O0 too.
  if (!LeftCode && !Callee && Found.pieces().empty())
    return {};
  // Any other access that calls something is finding a thread-local address.
  if (Callee &&
      (Shape.IsAtomic || (Shape.isIntrinsic() && Found.Stores.empty())))
    return {MachineAccess::Call, {}, {}, *Callee};
  if (Shape.IsAtomic)
    return MachineAccess::unknown("the target expands it in a way of its own");
  // A copy with no opaque store falls short only by stores that were dead.
  if (Shape.isIntrinsic() && HasOpaqueStore &&
      std::accumulate(Found.Stores.begin(), Found.Stores.end(), uint64_t{0}) <
          Shape.Width)
    return MachineAccess::unknown(
        "it becomes a loop, or instructions that do not state their width");
  MachineAccess Sorted = Found;
  sort(Sorted.Loads, std::greater<>());
  sort(Sorted.Stores, std::greater<>());
  // x86 selects a word load for an aligned byte, and leaves its operand narrow.
  if (Target.isX86() && Shape.Kind == AccessKind::Load && !Shape.IsVolatile &&
      Shape.Alignment >= 4 && !Sorted.isWhole() && Sorted.Loads.back() < 4)
    return MachineAccess::unknown("the target may widen its last piece");
  return Sorted;
}

std::vector<MachineAccess> Tracer::lowerings() const {
  std::vector<MachineAccess> Result;
  Result.reserve(Traces.size());
  for (const Trace &T : Traces)
    Result.push_back(T.conclude(Target));
  return Result;
}

} // namespace llvm::embedded_align
