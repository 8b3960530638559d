// Writes a report as workflow commands, which GitHub Actions shows on the code.

#include "utils/embedded-align/report/Annotations.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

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
  // GitHub shows the first few of each level and drops the rest unannounced, so
  // every cause gets one before any gets a second.
  constexpr size_t ShownOfEachLevel = 10;
  std::vector<Annotation> All = annotationsOf(R);
  llvm::stable_sort(All, [](const Annotation &A, const Annotation &B) {
    return std::pair(A.RankInCause > 1, A.Rank) <
           std::pair(B.RankInCause > 1, B.Rank);
  });
  for (Annotation &A : All) {
    if (A.Finding) {
      A.Message += "\nTo fix: " + A.Remedy;
      for (const StoredNote &N : A.Finding->Notes)
        A.Message += "\n" + placeInWords(N.Where) + ": note: " + N.Message;
    }
    writeCommand(OS, Levels[A.Is], A.Where, A.Rule, A.Message);
  }
  if (R.Findings && R.Findings->size() > ShownOfEachLevel)
    writeCommand(
        OS, "notice", {}, "embedded-align",
        formatv("GitHub shows {0} of the {1} findings, the worst first; "
                "the log has them all",
                ShownOfEachLevel, R.Findings->size())
            .str());
}

} // namespace clang::embedded_align::tool
