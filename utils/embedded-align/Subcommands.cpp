#include "utils/embedded-align/Subcommands.h"

namespace clang::embedded_align::tool {

Expected<ExitStatus> runSubcommand(const Options &Given) {
  if (Given.Run == Subcommand::Diff)
    return runDiff(Given);
  Expected<Project> Files = loadProject(Given.Input);
  if (!Files)
    return Files.takeError();
  switch (Given.Run) {
  case Subcommand::Check:
    return runCheck(*Files, Given);
  case Subcommand::Size:
    return runSize(*Files, Given);
  case Subcommand::Layout:
    return runLayout(*Files, Given);
  default:
    return runCompdb(*Files, Given);
  }
}

} // namespace clang::embedded_align::tool
