// Conversions that give a pointer a more aligned type, however they are
// spelled, and the addresses for which that is a fault.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_CONVERSIONS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_CONVERSIONS_H

#include "checks/model/pointer/PointerUses.h"
#include "checks/model/pointer/Verdict.h"

namespace clang::embedded_align {

struct Conversion {
  /// The cast, the placement new, or the read of a union's member.
  Site At;
  /// What is converted, below any chain of casts.
  const Expr *Operand;
  Demand Asked;
  Uses Used = {};
  /// The addresses that fall short, the surest first. Never empty.
  SmallVector<Misalignment, 1> Faults = {};
  /// No address that reaches the conversion is aligned.
  bool AlwaysFaults = false;
};

/// What \p E converts to a more aligned type, or null if it does no such thing.
const Expr *convertedOperand(const Expr &E, const ASTContext &Context);

class Conversions {
public:
  explicit Conversions(Model &M) : M(M) {}

  /// The conversion at \p S, if there is one and it is a fault.
  const Conversion *faultAt(Site S);

private:
  std::unique_ptr<Conversion> examine(Site S);
  bool isInnerCast(const Conversion &C);

  Model &M;
  llvm::DenseMap<std::pair<const Decl *, const Expr *>,
                 std::unique_ptr<Conversion>>
      Known;
};

} // namespace clang::embedded_align

#endif
