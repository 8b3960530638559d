// Finds atomic operations on objects that are less aligned than their size.

#ifndef EMBEDDED_ALIGN_CHECKS_ATOMICCHECK_H
#define EMBEDDED_ALIGN_CHECKS_ATOMICCHECK_H

#include "checks/base/AlignmentCheck.h"

namespace clang::embedded_align {

class AtomicCheck : public AlignmentCheck {
public:
  using AlignmentCheck::AlignmentCheck;

private:
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override {
    return model().get<Code>().effectsOf(Owner);
  }
  ast_matchers::StatementMatcher selector() const override;
  void inspect(Site Operation) override;
  void claimIn(const Decl &Owner, Claimant &Out) override;
};

} // namespace clang::embedded_align

#endif
