// Keeps Clang's errors, and drops its warnings.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FRONTEND_ERRORLOG_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FRONTEND_ERRORLOG_H

#include "utils/embedded-align/support/Errors.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::embedded_align::tool {

class ErrorLog : public DiagnosticConsumer {
public:
  struct Entry {
    SourceLocation Where;
    /// With its place.
    std::string Text;
  };

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  /// Whether an error leaves all of the file in doubt, as a missing header or
  /// an `#error` does.
  bool spoilsFile() const { return SpoilsFile; }

  /// Takes the errors out, so that they no longer fail the compile.
  std::vector<Entry> excuse();

  /// Quotes the first few.
  Error asError() const;

private:
  std::vector<Entry> Entries;
  bool SpoilsFile = false;
};

} // namespace clang::embedded_align::tool

#endif
