// Writes a report as workflow commands, which GitHub Actions shows on the code.

#include "utils/embedded-align/report/Annotations.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align::tool {

/// Percent-encodes line breaks, and \p Special, which would end a field.
static std::string escape(StringRef Text, StringRef Special) {
  std::string Result;
  llvm::ListSeparator Break("%0A");
  for (StringRef Line : llvm::split(Text, '\n')) {
    Result += Break;
    for (char C : printable(Line))
      Result += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1))
                                    : std::string(1, C);
  }
  return Result;
}

static void writeCommand(raw_ostream &OS, StringRef Level, const Place &Where,
                         StringRef Title, StringRef Message) {
  OS << "::" << Level << ' ';
  if (!Where.File.empty())
    OS << "file=" << escape(displayPath(Where.File), "%:,") << ',';
  if (Where.Line)
    OS << "line=" << Where.Line << ',';
  if (Where.Character)
    OS << "col=" << Where.Character << ',';
  OS << "title=" << Title << "::" << escape(Message, "%") << '\n';
}

void writeGithub(const Report &R, raw_ostream &OS) {
  static constexpr StringRef Levels[] = {"notice", "warning", "error"};
  for (const Failure &F : R.Failures)
    writeCommand(OS, "error", {F.File}, "embedded-align",
                 "not analysed: " + F.Reason);
  for (Annotation &A : annotationsOf(R)) {
    if (A.Finding)
      for (const StoredNote &N : A.Finding->Notes)
        A.Message += "\n" + placeInWords(N.Where) + ": note: " + N.Message;
    writeCommand(OS, Levels[A.Is], A.Where, A.Rule, A.Message);
  }
}

} // namespace clang::embedded_align::tool
