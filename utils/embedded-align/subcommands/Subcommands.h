// Carries out a subcommand, from its options to its report and exit status.

#ifndef EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_SUBCOMMANDS_H
#define EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_SUBCOMMANDS_H

#include "utils/embedded-align/subcommands/Publish.h"

namespace clang::embedded_align::tool {

class EnabledChecks;

Expected<ExitStatus> runSubcommand(const Options &Given);

// Each of these has its file in subcommands/.
Expected<ExitStatus> runCheck(const Project &Files, const Project &Program,
                              const EnabledChecks &Enabled,
                              const Options &Given);
Expected<ExitStatus> runSize(const Project &Files, const Options &Given);
Expected<ExitStatus> runLayout(const Project &Files, const Options &Given);
Expected<ExitStatus> runCompdb(const Project &Files, const Options &Given);
/// \p Files is null if only an image is given.
Expected<ExitStatus> runExplain(const Project *Files, const Options &Given);
Expected<ExitStatus> runDiff(const Options &Given);

} // namespace clang::embedded_align::tool

#endif
