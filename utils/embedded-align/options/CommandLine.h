// Parses the command line.

#ifndef EMBEDDED_ALIGN_UTILS_OPTIONS_COMMANDLINE_H
#define EMBEDDED_ALIGN_UTILS_OPTIONS_COMMANDLINE_H

#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/size/SizeReport.h"

namespace clang::embedded_align::tool {

enum class Subcommand { Check, Size, Layout, Diff, Compdb, Explain };
enum class Format { Text, Json, Sarif, Github, Html };

/// `--max-growth`.
struct GrowthLimit {
  double Amount;
  bool IsPercent;
};

/// What `explain` is asked about: a line, or the registers after a fault.
struct Incident {
  std::string File;
  unsigned Line = 0;
  std::optional<uint64_t> Pc, Lr, Address, Cfsr, Mcause;
};

struct Options {
  Subcommand Run;
  /// For `diff`, the two paths are the builds.
  Selection Input;
  unsigned Jobs;
  /// The folder, or nothing for `--no-cache`.
  std::string Cache;
  Format Style;
  /// A path, or "-" for standard output.
  std::string Output;
  bool UseColour, IsBrief;

  /// `--fix-notes` sets both.
  bool Fix, FixNotes;
  bool SharesHeaders, PrintStatistics;
  std::string BaselineToRead, BaselineToWrite;

  /// The linked image, or nothing.
  std::string Elf;
  Incident Asked;

  SizeQuestion Question;
  bool AllFunctions;
  std::optional<uint64_t> MaxDelta;

  std::vector<std::string> Structs;

  std::optional<GrowthLimit> MaxGrowth;
};

/// Ends the process after `--help` or `--version`.
Expected<Options> parseCommandLine(ArrayRef<const char *> Arguments);

} // namespace clang::embedded_align::tool

#endif
