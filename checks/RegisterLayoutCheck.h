// embedded-align-register-layout: a struct whose members are not where the
// registers of the device are.

#ifndef EMBEDDED_ALIGN_CHECKS_REGISTERLAYOUTCHECK_H
#define EMBEDDED_ALIGN_CHECKS_REGISTERLAYOUTCHECK_H

#include "checks/base/AlignmentCheck.h"

namespace clang::embedded_align {

class RegisterLayoutCheck : public AlignmentCheck {
public:
  using AlignmentCheck::AlignmentCheck;

private:
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override;
  ast_matchers::StatementMatcher selector() const override;
  void inspect(Site Operation) override;
};

} // namespace clang::embedded_align

#endif
