// The sections of the HTML page, one for each part of a report.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_HTML_SECTIONS_H
#define EMBEDDED_ALIGN_UTILS_REPORT_HTML_SECTIONS_H

#include "utils/embedded-align/report/Report.h"

namespace clang::embedded_align::tool {

void writeFindingsSection(const Report &R, raw_ostream &OS);
void writeLayoutsSection(ArrayRef<StructLayout> Structs, raw_ostream &OS);
void writeSizesSection(const Report &R, raw_ostream &OS);
void writeDiffSection(const SizeDiff &Diff, raw_ostream &OS);

} // namespace clang::embedded_align::tool

#endif
