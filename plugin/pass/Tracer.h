// Follows accesses through the back end to the instructions that perform them.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_TRACER_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_TRACER_H

#include "plugin/pass/Backend.h"
#include "plugin/pass/Marks.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm {
class MachineBasicBlock;
} // namespace llvm

namespace llvm::embedded_align {

/// Finds the marks of each access on the selected instructions, and then counts
/// what the later passes make of those.
class Tracer : public MachineObserver {
public:
  /// Whether memory operands are known to tell the truth on \p Target.
  static bool supports(const Triple &Target);

  /// Marks \p Accesses, which are those of \p Copy.
  Tracer(Module &Copy, ArrayRef<IrAccess> Accesses);

  /// Whether \p F holds one of the accesses.
  bool traces(const Function &F) const { return Marked.isIn(F); }

  bool beforeAllocation(MachineFunction &MF) override;
  void beforeEmission(MachineFunction &MF) override;

  /// What became of each access, once the back end has run.
  std::vector<MachineAccess> lowerings() const;

private:
  /// A block and a condition code. The back end may copy an access to several
  /// paths; its pieces are the instructions on one of them.
  using Path = std::pair<const MachineBasicBlock *, int64_t>;

  /// Counts instructions on the first path that has one.
  struct Tally {
    Path First = {};
    unsigned Count = 0;

    /// Returns whether \p MI was counted.
    bool add(const MachineInstr &MI);
    bool covers(const MachineInstr &MI) const;
  };

  /// What is known of one memory operand.
  struct Piece {
    /// Indices into `Traces`. Merged accesses share their pieces.
    SmallVector<unsigned, 1> Owners;
    /// Whether it was found by a scope, and not only by a location.
    bool HasScope = false;
    Tally Selected = {};
    Tally Emitted = {};
  };
  using PieceMap = MapVector<const MachineMemOperand *, Piece>;

  struct Trace {
    AccessShape Shape;
    MachineAccess Found = {};
    std::optional<std::string> Callee = {};
    Tally RegisterLists = {};
    /// Whether any instruction that touches memory has the access's location.
    bool LeftCode = false;
    /// Whether a store has the location and not the scope, as that of a loop or
    /// a block copy does.
    bool HasOpaqueStore = false;

    void noteLocated(const MachineInstr &MI, const PieceMap &Pieces);
    void addPiece(bool IsStore, unsigned Width);
    MachineAccess conclude(const Triple &Target) const;
  };

  static Path pathOf(const MachineInstr &MI);
  Piece claim(const MachineInstr &MI, MachineMemOperand &Operand) const;
  bool mayChangeLate(const PieceMap &Pieces) const;
  void recordAsSelected(const PieceMap &Pieces);
  void recordPieces(const MachineInstr &MI, const PieceMap &Pieces);
  void recordRegisterList(const MachineInstr &MI);

  bool isARM() const { return Target.isARM() || Target.isThumb(); }

  Triple Target;
  Marks Marked;
  /// One for each access.
  std::vector<Trace> Traces;
  /// For the functions that are between the two events.
  DenseMap<const MachineFunction *, PieceMap> InFlight;
};

} // namespace llvm::embedded_align

#endif
