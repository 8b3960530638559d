// Finds vector tables, DMA buffers and cache-maintained buffers that are less
// aligned than the hardware needs.

#ifndef EMBEDDED_ALIGN_CHECKS_HARDWAREBUFFERCHECK_H
#define EMBEDDED_ALIGN_CHECKS_HARDWAREBUFFERCHECK_H

#include "checks/base/AlignmentCheck.h"
#include "checks/policy/HardwareBuffers.h"

namespace clang::embedded_align {

class HardwareBufferCheck : public AlignmentCheck {
public:
  HardwareBufferCheck(StringRef Name, std::shared_ptr<Session> Shared);
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Out) override;

private:
  ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const override {
    return model().get<Code>().effectsOf(Owner);
  }
  ast_matchers::StatementMatcher selector() const override;
  void inspect(Site Operation) override;
  void claimIn(const Decl &Owner, Claimant &Out) override;

  std::string FunctionList;
  BufferRules Rules;
};

} // namespace clang::embedded_align

#endif
