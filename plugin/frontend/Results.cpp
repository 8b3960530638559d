#include "plugin/frontend/Results.h"
#include "checks/base/Filters.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallString.h"

namespace clang::embedded_align {

/// The text of \p Info, without the name that clang-tidy appends to it.
static std::string messageOf(const Diagnostic &Info, StringRef Check) {
  SmallString<256> Text;
  Info.FormatDiagnostic(Text);
  StringRef Message = Text;
  Message.consume_back((" [" + Check + "]").str());
  return Message.str();
}

bool ResultCollector::isSuppressed(const Diagnostic &Info) {
  SmallVector<tooling::Diagnostic, 1> Unmatched;
  bool IsHidden = Context.shouldSuppressDiagnostic(DiagnosticsEngine::Warning,
                                                   Info, Unmatched);
  const SourceManager &SM = Info.getSourceManager();
  for (const tooling::Diagnostic &Block : Unmatched)
    emitError(Block.Message.Message, Compiler,
              SM.getComposedLoc(SM.getFileID(Info.getLocation()),
                                Block.Message.FileOffset));
  return IsHidden;
}

void ResultCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                       const Diagnostic &Info) {
  std::string Check = Context.getCheckName(Info.getID());
  std::string Message = messageOf(Info, Check);
  if (Level == DiagnosticsEngine::Note) {
    if (KeepsNotes)
      Results.back().Notes.push_back(
          {Info.getLocation(), std::move(Message),
           llvm::to_vector<1>(Info.getFixItHints())});
    return;
  }
  KeepsNotes = false;
  if (Level != DiagnosticsEngine::Warning || Info.getLocation().isInvalid())
    return emitError(Message, Compiler, Info.getLocation());
  if (isSuppressed(Info)) {
    ++Suppressed;
    return;
  }
  KeepsNotes = true;
  Finding Found = findingOf(Info);
  Found.Where = Info.getLocation();
  Found.Fixes = llvm::to_vector(Info.getFixItHints());
  Found.CommonFixes.clear();
  Found.Notes.clear();
  Results.push_back({std::move(Found), Check, Context.treatAsError(Check)});
}

std::vector<CheckResult> ResultCollector::take() {
  const SourceManager &SM = Compiler.getSourceManager();
  llvm::erase_if(Results, [&](const CheckResult &Result) {
    return !passesFilters(Result, Context, SM);
  });
  llvm::sort(Results, [&](const CheckResult &A, const CheckResult &B) {
    if (A.Where != B.Where)
      return SM.isBeforeInTranslationUnit(A.Where, B.Where);
    return std::tie(A.Check, A.Message) < std::tie(B.Check, B.Message);
  });
  return std::exchange(Results, {});
}

void emitResult(const CheckResult &Result, DiagnosticsEngine &Diags) {
  // Clang does not apply -Werror to a diagnostic without a warning group.
  auto Level = Result.IsError || Diags.getWarningsAsErrors()
                   ? DiagnosticsEngine::Error
                   : DiagnosticsEngine::Warning;
  Diags.Report(Result.Where, Diags.getCustomDiagID(Level, "%0 [%1]"))
      << Result.Message << Result.Check << ArrayRef(Result.Fixes);
  for (const Note &N : Result.Notes)
    Diags.Report(N.Where, Diags.getCustomDiagID(DiagnosticsEngine::Note, "%0"))
        << N.Message << ArrayRef(N.Fixes);
}

void emitError(const Twine &Message, DiagnosticsEngine &Diags,
               SourceLocation Where) {
  Diags.Report(Where, Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                            "%0 [embedded-align]"))
      << Message.str();
}

} // namespace clang::embedded_align
