// Finds addresses that are less aligned than a callee, a declaration or the
// user says that they must be.

#ifndef EMBEDDED_ALIGN_CHECKS_REQUIREDALIGNMENTCHECK_H
#define EMBEDDED_ALIGN_CHECKS_REQUIREDALIGNMENTCHECK_H

#include "checks/base/AlignmentCheck.h"

namespace clang::embedded_align {

class RequiredAlignmentCheck : public AlignmentCheck {
public:
  using AlignmentCheck::AlignmentCheck;

private:
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override;
  ast_matchers::StatementMatcher selector() const override {
    return ast_matchers::expr();
  }
  void inspect(Site Value) override;
  void claimIn(const Decl &Owner, Claimant &Out) override;
};

} // namespace clang::embedded_align

#endif
