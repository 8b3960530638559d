// Adjusts two functions for clangd. The linker's --wrap sends each call of
// SYMBOL to __wrap_SYMBOL, and leaves the original as __real_SYMBOL.

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include <optional>

namespace clang::embedded_align {

std::optional<bool>
realIsFastTidyCheck(StringRef Check) asm("__real_" IS_FAST_TIDY_CHECK);
std::optional<bool>
isFastTidyCheck(StringRef Check) asm("__wrap_" IS_FAST_TIDY_CHECK);

/// clangd runs only the checks on its list of fast ones, and drops others
/// without a word.
std::optional<bool> isFastTidyCheck(StringRef Check) {
  if (Check.starts_with("embedded-align-"))
    return true;
  return realIsFastTidyCheck(Check);
}

DiagnosticBuilder
realConfigurationDiag(tidy::ClangTidyContext &, StringRef,
                      DiagnosticIDs::Level) asm("__real_" CONFIGURATION_DIAG);
DiagnosticBuilder
configurationDiag(tidy::ClangTidyContext &, StringRef,
                  DiagnosticIDs::Level) asm("__wrap_" CONFIGURATION_DIAG);

/// Puts an error in an option at the start of the open file. Without a place,
/// clangd 19 only logs it.
DiagnosticBuilder configurationDiag(tidy::ClangTidyContext &Context,
                                    StringRef Message,
                                    DiagnosticIDs::Level Level) {
  if (Level != DiagnosticIDs::Error)
    return realConfigurationDiag(Context, Message, Level);
  tooling::Diagnostic Error("clang-tidy-config", tooling::Diagnostic::Error,
                            Context.getCurrentBuildDirectory());
  Error.Message = tooling::DiagnosticMessage(Message);
  Error.Message.FilePath = Context.getCurrentFile();
  return Context.diag(Error);
}

} // namespace clang::embedded_align
