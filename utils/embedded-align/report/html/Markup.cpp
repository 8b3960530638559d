#include "utils/embedded-align/report/html/Markup.h"
#include "utils/embedded-align/support/Paths.h"
#include "utils/embedded-align/support/Phrases.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align::tool {

std::string html(StringRef Text) {
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(printable(Text), OS);
  return Escaped;
}

std::string code(StringRef Text) { return "<code>" + html(Text) + "</code>"; }

StringRef openDetails(size_t Items) {
  return Items <= 12 ? "<details open><summary>" : "<details><summary>";
}

void writeFailures(ArrayRef<Failure> Failures, StringRef Verdict,
                   raw_ostream &OS) {
  for (const Failure &F : Failures) {
    OS << "<p>" << code(displayPath(F.File)) << " <span class=error>" << Verdict
       << "</span></p><pre>";
    for (StringRef Line : llvm::split(F.Reason, '\n'))
      OS << "<span> " << html(Line) << "</span>";
    OS << "</pre>\n";
  }
}

} // namespace clang::embedded_align::tool
