// `check`: reports the hazards, and accepts or fixes them on request.

#include "plugin/frontend/Configuration.h"
#include "utils/embedded-align/cache/ResultCache.h"
#include "utils/embedded-align/check/Baseline.h"
#include "utils/embedded-align/check/Check.h"
#include "utils/embedded-align/check/EnabledChecks.h"
#include "utils/embedded-align/image/Firmware.h"
#include "utils/embedded-align/project/entry/Database.h"
#include "utils/embedded-align/subcommands/FixFindings.h"
#include "utils/embedded-align/subcommands/Overview.h"
#include "utils/embedded-align/subcommands/Subcommands.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/Paths.h"
#include "utils/embedded-align/support/Phrases.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::embedded_align::tool {

static Checkout checkoutOf(const Project &Files, const Options &Given,
                           StringRef BaselinePath) {
  auto FolderOf = [](StringRef File) {
    return canonicalPath(llvm::sys::path::parent_path(absolutePath(File)));
  };
  const std::string &Build = Given.Input.Build;
  return {canonicalPath("."), FolderOf(BaselinePath),
          Build.empty() ? "" : FolderOf(databasePath(Build)), Files.Sources};
}

/// The part of the baseline that is to be written about which this run has
/// nothing to say.
static Expected<Baseline> readRest(const Project &Files,
                                   const EnabledChecks &Enabled,
                                   const Options &Given, const Checkout &Here,
                                   ArrayRef<Failure> LeftOut) {
  const Selection &Input = Given.Input;
  bool IsWhole =
      !Input.Build.empty() && Input.Paths.empty() && Input.Excluded.empty();
  uint64_t Size = 0;
  if (!llvm::sys::fs::is_regular_file(Given.BaselineToWrite) ||
      llvm::sys::fs::file_size(Given.BaselineToWrite, Size) || Size == 0)
    return Baseline();
  Expected<Baseline> Old = Baseline::read(Given.BaselineToWrite);
  if (!Old && IsWhole) {
    // As after a conflict in a merge. The run has all that it takes to mend it.
    consumeError(Old.takeError());
    return Baseline();
  }
  if (!Old)
    return Old;

  // A finding in a header may need a file that is not selected to show it.
  Baseline::Coverage Covered{
      {}, Input.Inputs->files(), IsWhole, [&](StringRef Check) {
        return !Input.RunOptions->Overrides.Checks || Enabled.contains(Check);
      }};
  if (IsWhole)
    Covered.Files.insert(Covered.Read.begin(), Covered.Read.end());
  for (const Unit &U : Files.Units)
    Covered.Files.insert(U.Path);
  for (const Failure &Part : LeftOut)
    Covered.Files.erase(Part.File);
  Old->forget(Covered, Here);
  return Old;
}

static Error acceptAll(Report &R, const Project &Files,
                       const EnabledChecks &Enabled, const Options &Given) {
  // It would drop what the old baseline accepts in those files.
  if (!llvm::all_of(R.Failures, std::mem_fn(&Failure::IsPartial))) {
    tell("error: the baseline is not written, as some files were not analysed");
    return Error::success();
  }
  if (Error Bad = checkOutputs(Given))
    return Bad;
  Checkout Here = checkoutOf(Files, Given, Given.BaselineToWrite);
  Expected<Baseline> Accepted =
      readRest(Files, Enabled, Given, Here, R.Failures);
  if (!Accepted)
    return Accepted.takeError();
  Accepted->add(*R.Findings, Here);
  if (Error Failed =
          writeOutput({Given.BaselineToWrite, Accepted->serialize()}))
    return Failed;
  R.Accepted = R.Findings->size();
  R.Findings->clear();
  return Error::success();
}

static CheckPlan planFor(const Project &Files, const Project &Program,
                         const Options &Given) {
  const Selection &Input = Given.Input;
  const OptionLayers &Run = *Input.RunOptions;
  // The other hosts judge the build as it is, by the project's configuration.
  bool IsAsBuilt = !Input.Cpu && Input.ExtraArguments.empty() &&
                   !Run.ConfigFile && !Run.Overrides.Checks &&
                   Run.Overrides.CheckOptions.empty() && Given.Elf.empty();
  return {Program, Files,
          Input.Build.empty() ? "" : canonicalPath(databasePath(Input.Build)),
          Given.SharesHeaders, IsAsBuilt};
}

/// An image that cannot be used is named, and the sources are judged alone.
static CheckOutcome checkWithImage(CheckPlan Plan, ResultCache &Results,
                                   const Options &Given) {
  Expected<Firmware> Linked = Firmware::open(Given.Elf);
  Plan.Linked = Linked ? &*Linked : nullptr;
  CheckOutcome Outcome = checkProject(Plan, Workers(Given.Jobs), Results);
  if (!Linked)
    Outcome.ImageProblem = toString(Linked.takeError());
  if (Outcome.ImageProblem)
    Outcome.Failures.push_back(
        {canonicalPath(Given.Elf), *Outcome.ImageProblem});
  if (Outcome.Unlinked)
    tell("left out " + counted(Outcome.Unlinked, "file") +
         " that the image lacks");
  if (Outcome.Dropped)
    tell("left out " + counted(Outcome.Dropped, "finding") +
         " in code that the link dropped");
  if (Outcome.Contradicted)
    tell("left out " + counted(Outcome.Contradicted, "finding") +
         " that the image's instructions contradict");
  return Outcome;
}

Expected<ExitStatus> runCheck(const Project &Files, const Project &Program,
                              const EnabledChecks &Enabled,
                              const Options &Given) {
  if (Enabled.empty() && !Given.Input.MayBeEmpty)
    return makeError("no check is enabled; see --checks, and 'Checks' in the "
                     "configuration");
  Baseline Accepted;
  if (!Given.BaselineToRead.empty())
    if (Error Bad = Baseline::read(Given.BaselineToRead).moveInto(Accepted))
      return Bad;
  ResultCache Results(CacheFolder::ofProcess(), Program, Given.Input,
                      Given.SharesHeaders);
  CheckPlan Plan = planFor(Files, Program, Given);
  CheckOutcome Outcome = Given.Elf.empty()
                             ? checkProject(Plan, Workers(Given.Jobs), Results)
                             : checkWithImage(Plan, Results, Given);
  if (Given.PrintStatistics)
    tell(counted(Results.analysed(), "file") + " parsed, " +
         Twine(Results.reused()) + " from the cache\n" +
         counted(Outcome.OnSavedHeaders, "file") +
         " started from shared headers\n" + counted(Outcome.Rejudged, "file") +
         " judged again, after " +
         Twine(unsigned(Outcome.LinkTime.count() * 1000)) + " ms of linking");
  llvm::erase_if(Outcome.Findings, [&](const StoredFinding &F) {
    return Files.Excluded.contains(F.Where.File);
  });
  Report R = reportOn(Files, std::move(Outcome.Failures));
  R.Files -= Outcome.Unlinked;
  R.Assumptions = takeAssumptions(Outcome.Findings);
  R.IsBrief = Given.IsBrief;
  R.SvdMarksNoFlag = Enabled.usesSvdWithoutFlags();
  if (!Given.BaselineToRead.empty())
    R.Accepted = Accepted.removeAccepted(
        Outcome.Findings, checkoutOf(Files, Given, Given.BaselineToRead));
  R.Findings = std::move(Outcome.Findings);

  if (!Given.BaselineToWrite.empty())
    if (Error Failed = acceptAll(R, Files, Enabled, Given))
      return Failed;
  if (Given.Style == Format::Html)
    if (Error Failed = addOverview(R, Files, Workers(Given.Jobs)))
      return Failed;
  Expected<ExitStatus> Status = publish(R, Given, !R.Findings->empty());
  if (Status && Given.Fix)
    if (Error Failed = fixFindings(*R.Findings, Given))
      return Failed;
  return Status;
}

} // namespace clang::embedded_align::tool
