#include "utils/embedded-align/project/frontend/ErrorLog.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align::tool {

constexpr size_t MostQuoted = 3;

static std::string placeOf(const Diagnostic &Info) {
  if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
    return "";
  const SourceManager &SM = Info.getSourceManager();
  PresumedLoc At = SM.getPresumedLoc(SM.getFileLoc(Info.getLocation()));
  if (At.isInvalid())
    return "";
  SmallString<256> File(At.getFilename());
  if (!File.starts_with("<")) {
    SM.getFileManager().makeAbsolutePath(File);
    File = displayPath(canonicalPath(File));
  }
  return (File + ":" + Twine(At.getLine()) + ":" + Twine(At.getColumn()) + ": ")
      .str();
}

/// The lexer's errors are about directives and macros, but for a few in
/// literals.
static bool isAboutDirectives(unsigned ID) {
  return ID >= diag::DIAG_START_LEX && ID < diag::DIAG_START_PARSE &&
         ID != diag::err_invalid_suffix_constant &&
         ID != diag::err_character_too_large &&
         ID != diag::err_escape_too_large &&
         ID != diag::err_bad_character_encoding &&
         ID != diag::err_bad_string_encoding;
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Level < DiagnosticsEngine::Error)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Entries.push_back({Info.getLocation(), (placeOf(Info) + Message).str()});
  SpoilsFile |= Level == DiagnosticsEngine::Fatal ||
                isAboutDirectives(Info.getID()) ||
                Info.getLocation().isInvalid();
}

std::vector<ErrorLog::Entry> ErrorLog::excuse() {
  clear();
  return std::exchange(Entries, {});
}

Error ErrorLog::asError() const {
  if (Entries.empty())
    return makeError("Clang gave up without a message");
  SmallVector<StringRef> Lines;
  for (const Entry &E : ArrayRef(Entries).take_front(MostQuoted))
    Lines.push_back(E.Text);
  return makeError(llvm::join(Lines, "\n"));
}

} // namespace clang::embedded_align::tool
