// Hands a subcommand's report, messages and exit status to the user.

#ifndef EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_PUBLISH_H
#define EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_PUBLISH_H

#include "utils/embedded-align/options/CommandLine.h"
#include "utils/embedded-align/report/Report.h"

namespace clang::embedded_align::tool {

enum ExitStatus { Clean = 0, Faults = 1, Incomplete = 2 };

/// Writes "embedded-align: " and \p Message, line by line, to standard error.
void tell(const Twine &Message);

/// Names on standard error the files that were not analysed, and says why.
void tellFailures(ArrayRef<Failure> Failures);

/// A report that so far only counts \p Files and lists their \p Failures.
Report reportOn(const Project &Files, std::vector<Failure> Failures);

/// It is an error if the run would write over a file that it has read.
Error checkOutputs(const Options &Given);

/// Writes \p R, and gives the status of a run that \p HasFaults or not.
Expected<ExitStatus> publish(const Report &R, const Options &Given,
                             bool HasFaults);

} // namespace clang::embedded_align::tool

#endif
