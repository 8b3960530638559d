// What several formats say of findings, and of files that were not analysed.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_FINDINGWORDING_H
#define EMBEDDED_ALIGN_UTILS_REPORT_FINDINGWORDING_H

#include "utils/embedded-align/finding/Cause.h"
#include "utils/embedded-align/report/Report.h"
#include "utils/embedded-align/support/Phrases.h"
#include <set>

namespace clang::embedded_align::tool {

std::string placeInWords(const Place &Where);

/// Such as "2 files NOT analysed".
std::string summarize(ArrayRef<Failure> Failures);
std::string summarizeFindings(const Report &R, size_t Causes);
/// Such as "40 findings (packed-volatile)".
std::string summarize(const Cause &Group);
/// Such as "Declare 'frame' with 'aligned(4)'".
std::string headingOf(const Cause &Group);
/// Such as "3 findings, certain, can stop the program; --fix has an edit".
std::string stakesOf(const Cause &Group);
/// Such as "'packet.front' is taken to be aligned to 4: 84 accesses".
std::string summarize(const Assumption &Taken);

/// The findings of a cause share most of their trail, which is shown once.
class SeenNotes {
public:
  /// Returns false if an earlier finding had \p N.
  bool add(const StoredNote &N) {
    return Seen.emplace(N.Where.File, N.Where.Line, N.Where.Column, N.Message)
        .second;
  }

private:
  std::set<std::tuple<StringRef, unsigned, unsigned, StringRef>> Seen;
};

constexpr StringRef AssumptionsHeading =
    "Assumed, as nothing shows them right or wrong; to see each access, add "
    "--option=MinimumCertainty=assumed";

} // namespace clang::embedded_align::tool

#endif
