// Finds pointers whose type is more aligned than their address is known to be.

#ifndef EMBEDDED_ALIGN_CHECKS_POINTERCASTCHECK_H
#define EMBEDDED_ALIGN_CHECKS_POINTERCASTCHECK_H

#include "checks/base/AlignmentCheck.h"

namespace clang::embedded_align {

class PointerCastCheck : public AlignmentCheck {
public:
  using AlignmentCheck::AlignmentCheck;

private:
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override {
    return model().get<Code>().retypingsOf(Owner);
  }
  ast_matchers::StatementMatcher selector() const override;
  void inspect(Site Operation) override;
  void claimIn(const Decl &Owner, Claimant &Out) override;
};

} // namespace clang::embedded_align

#endif
