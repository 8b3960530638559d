// The conversions whose address may not do for the accesses that follow.

#ifndef EMBEDDED_ALIGN_CHECKS_POLICY_CONVERSIONFAULTS_H
#define EMBEDDED_ALIGN_CHECKS_POLICY_CONVERSIONFAULTS_H

#include "checks/model/pointer/PointerUses.h"
#include "checks/policy/Verdict.h"

namespace clang::embedded_align {

/// Its Faults are never empty.
struct Conversion : Verdict {
  /// The cast, the placement new, or the read of a union's member.
  Site At;
  /// What is converted, below any chain of casts.
  const Expr *Operand;
  Demand Asked;
  Uses Used;

  /// Whether the core makes each of the accesses at \p A as it would at an
  /// aligned address.
  bool isTolerated(const Address &A) const;
};

/// Lowers each fault of \p Found to what holds where the pointer is accessed.
void holdToAccesses(Verdict &Found, const Uses &Used, Demand Asked, Model &M);

class ConversionFaults {
public:
  explicit ConversionFaults(Model &M) : M(M) {}

  /// The conversion at \p S, if there is one and it is a fault of a level that
  /// is reported.
  const Conversion *at(Site S);

  /// The same, but not remembered. If it \p IsLocal, its faults are all the
  /// addresses that its function does not prove to be aligned.
  std::unique_ptr<Conversion> examine(Site S, bool IsLocal);

private:
  Model &M;
  llvm::DenseMap<std::pair<const Decl *, const Expr *>,
                 std::unique_ptr<Conversion>>
      Known;
};

} // namespace clang::embedded_align

#endif
