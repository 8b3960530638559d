// Takes the diagnostics of the checks apart, and puts them out as the
// compiler's own.

#ifndef EMBEDDED_ALIGN_PLUGIN_FRONTEND_RESULTS_H
#define EMBEDDED_ALIGN_PLUGIN_FRONTEND_RESULTS_H

#include "checks/finding/Finding.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace clang::embedded_align {

/// A finding, and the check that made it.
struct CheckResult : Finding {
  std::string Check;
  /// `WarningsAsErrors` covers the check.
  bool IsError = false;
};

/// Collects the findings that `NOLINT` comments and the header filters let
/// through. Anything else that reaches it, such as a bad option, becomes an
/// error of the compiler.
class ResultCollector : public DiagnosticConsumer {
public:
  ResultCollector(tidy::ClangTidyContext &Context, DiagnosticsEngine &Compiler)
      : Context(Context), Compiler(Compiler) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  /// Counts the findings that comments suppress.
  unsigned Suppressed = 0;

  /// The findings in source order.
  std::vector<CheckResult> take();

private:
  bool isSuppressed(const Diagnostic &Info);

  tidy::ClangTidyContext &Context;
  DiagnosticsEngine &Compiler;
  std::vector<CheckResult> Results;
  bool KeepsNotes = false;
};

/// Reports \p Result as a warning, or as an error under `-Werror`.
void emitResult(const CheckResult &Result, DiagnosticsEngine &Diags);

/// Reports a fault that keeps the checks from doing their job.
void emitError(const Twine &Message, DiagnosticsEngine &Diags,
               SourceLocation Where = {});

} // namespace clang::embedded_align

#endif
