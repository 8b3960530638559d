// Decides whether `aligned(N)` on a packed struct cures an access, and whether
// it can be added unseen.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_REALIGNMENT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_REALIGNMENT_H

#include "checks/model/Code.h"
#include "checks/model/lowering/AssumedAlignment.h"

namespace clang::embedded_align {

struct Realignment {
  /// The same for every member of one struct.
  llvm::Align To;
  /// The struct keeps its size.
  bool KeepsSize;
  /// Besides, nothing that holds it changes, and this unit does not put it at
  /// an address that may lack the alignment.
  bool IsSafe;
};

class Realignments {
public:
  explicit Realignments(Model &M) : M(M) {}

  /// How to align the struct of \p Packed so that the scalar of \p Type at the
  /// end of \p Path becomes aligned. Nothing if its offset rules that out.
  std::optional<Realignment> cure(const Packing &Packed, const AccessPath &Path,
                                  QualType Type);

private:
  struct Holder {
    const RecordDecl *Record;
    uint64_t Offset;
    /// The member's packing overrides the alignment of its type.
    bool IsPacked;
  };
  struct Uses {
    SmallVector<Holder, 1> Holders;
    /// The conversions to a pointer or reference to the struct.
    SmallVector<Site, 1> Conversions;
  };

  Realignment plan(const RecordDecl &Record);
  llvm::Align alignmentFor(QualType Type) const;
  void collectUses();
  bool canRaise(const RecordDecl &Record, llvm::Align To);
  bool convertsAligned(Site Conversion, llvm::Align To);

  Model &M;
  std::optional<llvm::DenseMap<const RecordDecl *, Uses>> AllUses;
  llvm::DenseMap<const RecordDecl *, Realignment> Plans;
};

} // namespace clang::embedded_align

#endif
