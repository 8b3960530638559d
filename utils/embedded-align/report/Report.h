// What a subcommand found, and the formats that it can be written in.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_REPORT_H
#define EMBEDDED_ALIGN_UTILS_REPORT_REPORT_H

#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/layout/StructLayout.h"
#include "utils/embedded-align/size/Diff.h"
#include "utils/embedded-align/size/SizeReport.h"

namespace clang::embedded_align::tool {

/// A format writes the parts that are set.
struct Report {
  std::optional<std::vector<StoredFinding>> Findings;
  /// Text shows only the first findings of each cause.
  bool IsBrief = false;
  /// How many more findings the baseline accepts.
  size_t Accepted = 0;
  /// What the findings that are held back take on trust.
  std::vector<Assumption> Assumptions;
  /// The SVD file gives no bit an effect on a write, as most vendors' do not.
  bool SvdMarksNoFlag = false;

  std::optional<std::vector<StructLayout>> Layouts;

  std::optional<SizeReport> Sizes;
  /// Also list the functions that have nothing to gain.
  bool ListsAllFunctions = false;
  /// Files that are missing from `Sizes` alone.
  std::vector<Failure> Unmeasured;

  std::optional<SizeDiff> Diff;
  /// The canonical path of the second build of `Diff`.
  std::string NewBuild;

  /// How many source files were selected, and those that were not analysed.
  size_t Files = 0;
  std::vector<Failure> Failures;
  /// The target of a project file that they were taken from.
  std::string Origin;
};

/// Uses colours if \p OS has them enabled.
void writeText(const Report &R, raw_ostream &OS);
void writeJson(const Report &R, raw_ostream &OS);
void writeSarif(const Report &R, raw_ostream &OS);
void writeGithub(const Report &R, raw_ostream &OS);
void writeHtml(const Report &R, raw_ostream &OS);

} // namespace clang::embedded_align::tool

#endif
