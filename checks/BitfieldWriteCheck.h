// embedded-align-bitfield-write: a write to a peripheral's bit-field that is
// not one access of the register's width.

#ifndef EMBEDDED_ALIGN_CHECKS_BITFIELDWRITECHECK_H
#define EMBEDDED_ALIGN_CHECKS_BITFIELDWRITECHECK_H

#include "checks/base/DeviceCheck.h"

namespace clang::embedded_align {

class BitfieldWriteCheck : public DeviceCheck<BitFieldWriteRule> {
public:
  BitfieldWriteCheck(StringRef Name, const std::shared_ptr<Session> &Shared);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Out) override;

private:
  void describe(const PlacedAccess &A, const Fault &What,
                Finding &Out) override;
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override;
  void inspect(Site Operation) override;
  void addNotes(const PlacedAccess &A, Finding &Out);

  /// Report the writes of the right width too.
  const bool StrictMode;
};

} // namespace clang::embedded_align

#endif
