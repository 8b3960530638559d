// The alignment without which an access to a type can go wrong on a core. That
// is often less than the type has.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_NEEDEDALIGNMENT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_NEEDEDALIGNMENT_H

#include "checks/model/Target.h"

namespace clang::embedded_align {

class NeededAlignment {
public:
  explicit NeededAlignment(Model &M) : M(M) {}

  /// For any access to \p Type or a part of it, in the code of \p Owner.
  llvm::Align of(QualType Type, const Decl *Owner);

private:
  Model &M;
  llvm::DenseMap<std::pair<const RecordDecl *, const Core *>, llvm::Align>
      Records;
};

} // namespace clang::embedded_align

#endif
