// Writes a report as one HTML page that loads nothing and runs no script.

#include "PageStyle.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/report/html/Markup.h"
#include "utils/embedded-align/report/html/Sections.h"

namespace clang::embedded_align::tool {

void writeHtml(const Report &R, raw_ostream &OS) {
  OS << "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
        "<meta http-equiv=Content-Security-Policy "
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=viewport content=\"width=device-width\">\n"
        "<title>embedded-align report</title>\n<style>\n"
     << PageStyle << "</style>\n<h1>embedded-align</h1>\n";
  if (R.Findings && R.Layouts && R.Sizes)
    OS << "<nav><a href=#findings>Findings</a><a href=#layouts>Layouts</a>"
          "<a href=#sizes>Sizes</a></nav>\n";
  if (!R.Failures.empty()) {
    // Their reasons would push the worst cause out of sight.
    OS << (R.Findings && !R.Findings->empty() ? "<details>" : "<details open>")
       << "<summary class=error>" << summarize(R.Failures) << "</summary>\n";
    writeFailures(R.Failures, "was not analysed", OS);
    OS << "</details>\n";
  }
  if (R.Findings)
    writeFindingsSection(R, OS);
  if (R.Layouts)
    writeLayoutsSection(*R.Layouts, OS);
  if (R.Sizes)
    writeSizesSection(R, OS);
  if (R.Diff)
    writeDiffSection(*R.Diff, OS);
  OS << "</html>\n";
}

} // namespace clang::embedded_align::tool
