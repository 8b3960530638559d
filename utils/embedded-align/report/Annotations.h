// Recasts a report as messages at places, for the formats that hold only those.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_ANNOTATIONS_H
#define EMBEDDED_ALIGN_UTILS_REPORT_ANNOTATIONS_H

#include "utils/embedded-align/report/Report.h"

namespace clang::embedded_align::tool {

struct Annotation {
  enum Level { Advice, Hazard, OverBudget };

  Level Is;
  /// The check's name, or that of the subcommand in the same form.
  StringRef Rule;
  /// Any of its parts may be missing.
  Place Where;
  std::string Message;
  /// Set for a hazard.
  const StoredFinding *Finding = nullptr;
  std::string Remedy = {};
  /// The place of its cause among the causes, and its own among that cause's
  /// findings. The worst has 1.
  size_t Rank = 0, RankInCause = 0;
};

/// The findings of \p R, the structs with advice, and the functions that cost
/// bytes.
std::vector<Annotation> annotationsOf(const Report &R);

} // namespace clang::embedded_align::tool

#endif
