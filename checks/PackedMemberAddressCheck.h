// Finds packed members that escape as plain pointers or references.

#ifndef EMBEDDED_ALIGN_CHECKS_PACKEDMEMBERADDRESSCHECK_H
#define EMBEDDED_ALIGN_CHECKS_PACKEDMEMBERADDRESSCHECK_H

#include "checks/base/AlignmentCheck.h"

namespace clang::embedded_align {

class PackedMemberAddressCheck : public AlignmentCheck {
public:
  using AlignmentCheck::AlignmentCheck;

private:
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override {
    return model().get<Code>().retypingsOf(Owner);
  }
  ast_matchers::StatementMatcher selector() const override;
  void inspect(Site Operation) override;
};

} // namespace clang::embedded_align

#endif
