// Carries out a subcommand, from its options to its report and exit status.

#ifndef EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_H
#define EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_H

#include "utils/embedded-align/CommandLine.h"

namespace clang::embedded_align::tool {

enum ExitStatus { Clean = 0, Faults = 1, Incomplete = 2 };

Expected<ExitStatus> runSubcommand(const Options &Given);

/// Writes "embedded-align: " and \p Message, line by line, to standard error.
void tell(const Twine &Message);

} // namespace clang::embedded_align::tool

#endif
