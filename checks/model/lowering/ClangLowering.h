// What Clang emits for a volatile access. Its front end picks the container of
// a bit-field, and its back end splits what the core cannot move at once.
// Neither is reachable from a check, so both are modelled here.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_CLANGLOWERING_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_CLANGLOWERING_H

#include "checks/model/Target.h"
#include "checks/model/lowering/Transfers.h"

namespace clang::embedded_align {

class ClangLowering {
public:
  explicit ClangLowering(Model &M) : M(M) {}

  Pieces read(const Operand &What, const Core &On);
  Transfers write(const Operand &What, const Core &On);

private:
  /// The bytes that are accessed for \p BitField, from the start of its record.
  Piece containerOf(const FieldDecl &BitField);
  bool followsAapcs() const;

  Model &M;
  llvm::DenseMap<const FieldDecl *, Piece> Containers;
};

} // namespace clang::embedded_align

#endif
