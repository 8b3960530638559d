// Finds the peripheral that a struct describes when its address is not known,
// as when a driver is given its base at run time.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVDMATCH_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVDMATCH_H

#include "checks/model/Model.h"
#include "checks/svd/Svd.h"
#include "clang/AST/Decl.h"

namespace clang::embedded_align {

class SvdMatch {
public:
  explicit SvdMatch(Model &M);

  /// The register with side effects that \p Member stands for, or null. Where
  /// several peripherals fit its struct, they have to agree on the effects.
  const SvdRegister *registerOf(const FieldDecl &Member);

private:
  const SvdRegister *search(const FieldDecl &Member) const;
  bool fits(const FieldDecl &Member, const SvdRegister &Candidate) const;

  const Svd *Device;
  std::vector<const SvdRegister *> WithEffects;
  llvm::DenseMap<const FieldDecl *, const SvdRegister *> Known;
};

} // namespace clang::embedded_align

#endif
