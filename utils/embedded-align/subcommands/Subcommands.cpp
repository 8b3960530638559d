#include "utils/embedded-align/subcommands/Subcommands.h"
#include "utils/embedded-align/cache/DriverCache.h"
#include "utils/embedded-align/check/EnabledChecks.h"

namespace clang::embedded_align::tool {

Expected<ExitStatus> runSubcommand(const Options &Given) {
  if (Given.Run == Subcommand::Diff)
    return runDiff(Given);
  if (Given.Run == Subcommand::Explain && Given.Input.Build.empty() &&
      Given.Input.Paths.empty())
    return runExplain(nullptr, Given);
  CacheFolder::ofProcess() = CacheFolder(Given.Cache);
  DriverCache Drivers(CacheFolder::ofProcess());
  auto Load = [&](const Selection &Wanted) {
    return loadProject(Wanted, [&](ArrayRef<std::string> Command) {
      return Drivers.run(Command);
    });
  };
  Expected<Project> Files = Load(Given.Input);
  // A file is checked with the facts of the whole program.
  std::optional<Project> Program;
  if (Files && Given.Run == Subcommand::Check && !Files->Units.empty() &&
      !Given.Input.Build.empty() &&
      !(Given.Input.Paths.empty() && Given.Input.Excluded.empty()))
    if (Error Bad = Load(Given.Input.whole()).moveInto(Program))
      return Bad;
  Drivers.save();
  if (!Files)
    return Files.takeError();
  // This finds the SVD files. Headers are known only after the analysis.
  EnabledChecks Enabled(*Files, Given.Input.Inputs.get());
  if (Error Bad = checkOutputs(Given))
    return Bad;
  switch (Given.Run) {
  case Subcommand::Check:
    return runCheck(*Files, Program ? *Program : *Files, Enabled, Given);
  case Subcommand::Size:
    return runSize(*Files, Given);
  case Subcommand::Layout:
    return runLayout(*Files, Given);
  case Subcommand::Explain:
    return runExplain(&*Files, Given);
  default:
    return runCompdb(*Files, Given);
  }
}

} // namespace clang::embedded_align::tool
