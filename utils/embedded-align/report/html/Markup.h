// The pieces of HTML that the sections of the page share.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_HTML_MARKUP_H
#define EMBEDDED_ALIGN_UTILS_REPORT_HTML_MARKUP_H

#include "utils/embedded-align/support/Errors.h"

namespace clang::embedded_align::tool {

/// \p Text as character data. Users' text reaches the page only through this.
std::string html(StringRef Text);

/// The same in a `<code>` element.
std::string code(StringRef Text);

/// Opens one of \p Items folding blocks, and its summary. A long list starts
/// folded, so that its headings fit on a screen.
StringRef openDetails(size_t Items);

/// Lists \p Failures, each with \p Verdict and its reason.
void writeFailures(ArrayRef<Failure> Failures, StringRef Verdict,
                   raw_ostream &OS);

} // namespace clang::embedded_align::tool

#endif
