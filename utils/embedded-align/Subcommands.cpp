#include "utils/embedded-align/Subcommands.h"
#include "utils/embedded-align/check/Baseline.h"
#include "utils/embedded-align/check/Check.h"
#include "utils/embedded-align/check/Fixes.h"
#include "utils/embedded-align/layout/Layout.h"
#include "utils/embedded-align/project/Database.h"
#include "utils/embedded-align/report/Wording.h"
#include "utils/embedded-align/size/Size.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace clang::embedded_align::tool {

void tell(const Twine &Message) {
  std::string Text = Message.str();
  StringRef Lead = "embedded-align: ";
  for (StringRef Line : llvm::split(Text, '\n'))
    llvm::errs() << std::exchange(Lead, "  ") << printable(Line) << '\n';
}

/// A missing compiler fails every file, and is explained once.
static void tellFailures(ArrayRef<Failure> Failures) {
  llvm::MapVector<StringRef, std::vector<std::string>> ByReason;
  for (const Failure &F : Failures)
    ByReason[F.Reason].push_back(displayPath(F.File));
  for (const auto &[Reason, Files] : ByReason) {
    for (const std::string &File : ArrayRef(Files).drop_back())
      tell("error: " + printable(File) + " was not analysed");
    tell("error: " + printable(Files.back()) + " was not analysed:\n" + Reason);
  }
}

/// Writes \p R, and gives the status of a run that \p HasFaults or not.
static Expected<ExitStatus> publish(const Report &R, const Options &Given,
                                    bool HasFaults) {
  // In the order of the enumerators.
  static constexpr decltype(&writeText) Writers[] = {
      writeText, writeJson, writeSarif, writeGithub, writeHtml};
  FileContent File{Given.Output, {}};
  llvm::raw_string_ostream OS(File.Bytes);
  OS.enable_colors(Given.UseColour);
  Writers[static_cast<unsigned>(Given.Style)](R, OS);
  tellFailures(R.Failures);
  if (Error Failed = writeOutput(File))
    return Failed;
  if (!R.Failures.empty())
    return Incomplete;
  return HasFaults ? Faults : Clean;
}

static Report reportOn(const Project &Files, std::vector<Failure> Failures) {
  std::set<std::string> Selected;
  for (const Unit &U : Files.Units)
    Selected.insert(canonicalPath(U.File));
  for (const Failure &F : Failures)
    Selected.insert(F.File);
  Report R;
  R.Files = Selected.size();
  R.Failures = std::move(Failures);
  return R;
}

/// Adds for the HTML page what the other subcommands know: the structs that are
/// misaligned, wasteful or the cause of a finding, and the cost in bytes.
static Error addOverview(Report &R, const Project &Files,
                         const Options &Given) {
  Workers Pool(Given.Jobs);
  std::set<std::pair<StringRef, unsigned>> Causes;
  for (const StoredFinding &F : *R.Findings)
    Causes.emplace(F.cause().File, F.cause().Line);
  R.Layouts = layOutProject(Files, Pool, {}).Structs;
  llvm::erase_if(*R.Layouts, [&](const StructLayout &S) {
    bool IsCause =
        Causes.lower_bound({S.Where.File, S.Where.Line}) !=
        Causes.upper_bound({S.Where.File, std::max(S.Where.Line, S.LastLine)});
    return Given.Input.Excluded.contains(S.Where.File) ||
           !(IsCause || S.Smaller || S.hasMisalignedMember());
  });

  Expected<SizeOutcome> Measured = sizeProject(Files, Pool, {});
  if (!Measured)
    return Measured.takeError();
  R.Sizes = std::move(Measured->Sizes);
  llvm::copy_if(Measured->Failures, std::back_inserter(R.Unmeasured),
                [&](const Failure &F) {
                  return llvm::none_of(R.Failures, [&](const Failure &G) {
                    return G.File == F.File;
                  });
                });
  return Error::success();
}

static Error acceptAll(Report &R, StringRef Path) {
  // It would drop what the old baseline accepts in those files.
  if (!R.Failures.empty()) {
    tell("error: the baseline is not written, as some files were not analysed");
    return Error::success();
  }
  if (Error Failed =
          writeOutput({Path.str(), Baseline::serialize(*R.Findings)}))
    return Failed;
  R.Accepted = R.Findings->size();
  R.Findings->clear();
  return Error::success();
}

static Error fixAll(ArrayRef<StoredFinding> Findings) {
  Expected<FixCounts> Fixed = applyFixes(Findings);
  if (!Fixed)
    return makeError("cannot apply the fixes: " + toString(Fixed.takeError()));
  tell("made " + counted(Fixed->Edits, "edit") + " in " +
       counted(Fixed->Files, "file") + "; check again to see what remains");
  return Error::success();
}

static Expected<ExitStatus> check(const Project &Files, const Options &Given) {
  Baseline Accepted;
  if (!Given.BaselineToRead.empty())
    if (Error Bad = Baseline::read(Given.BaselineToRead).moveInto(Accepted))
      return Bad;
  CheckOutcome Outcome =
      checkProject(Files, Workers(Given.Jobs), Given.SharePreambles);
  if (Given.PrintStatistics)
    tell(counted(Outcome.OnPreamble, "file") + " started from shared headers");
  llvm::erase_if(Outcome.Findings, [&](const StoredFinding &F) {
    return Given.Input.Excluded.contains(F.Where.File);
  });
  Report R = reportOn(Files, std::move(Outcome.Failures));
  R.Accepted = Accepted.removeAccepted(Outcome.Findings);
  R.Findings = std::move(Outcome.Findings);

  if (!Given.BaselineToWrite.empty())
    if (Error Failed = acceptAll(R, Given.BaselineToWrite))
      return Failed;
  if (Given.Style == Format::Html)
    if (Error Failed = addOverview(R, Files, Given))
      return Failed;
  Expected<ExitStatus> Status = publish(R, Given, !R.Findings->empty());
  if (Status && Given.Fix)
    if (Error Failed = fixAll(*R.Findings))
      return Failed;
  return Status;
}

static Expected<ExitStatus> size(const Project &Files, const Options &Given) {
  Expected<SizeOutcome> Outcome =
      sizeProject(Files, Workers(Given.Jobs), Given.Question);
  if (!Outcome)
    return Outcome.takeError();
  Report R = reportOn(Files, std::move(Outcome->Failures));
  R.ListsAllFunctions = Given.AllFunctions;
  SizeReport &Sizes = R.Sizes.emplace(std::move(Outcome->Sizes));
  Sizes.Budget = Given.MaxDelta;
  llvm::erase_if(Sizes.Functions, [&](const SymbolCost &F) {
    return Given.Input.Excluded.contains(F.File);
  });
  return publish(R, Given,
                 llvm::any_of(Sizes.Functions, [&](const SymbolCost &F) {
                   return Sizes.isOverBudget(F);
                 }));
}

static Expected<ExitStatus> layout(const Project &Files, const Options &Given) {
  LayoutOutcome Outcome =
      layOutProject(Files, Workers(Given.Jobs), Given.Structs);
  if (!Outcome.Missing.empty()) {
    tellFailures(Outcome.Failures);
    return makeError("no analysed file defines '" +
                     llvm::join(Outcome.Missing, "' or '") + "'");
  }
  llvm::erase_if(Outcome.Structs, [&](const StructLayout &S) {
    return Given.Input.Excluded.contains(S.Where.File);
  });
  Report R = reportOn(Files, std::move(Outcome.Failures));
  R.Layouts = std::move(Outcome.Structs);
  return publish(R, Given, /*HasFaults=*/false);
}

static Expected<ExitStatus> compdb(const Project &Files, const Options &Given) {
  std::string Path = absolutePath("compile_commands.json", Given.Output);
  if (!Given.Input.Build.empty() &&
      llvm::sys::fs::equivalent(Path, databasePath(Given.Input.Build)))
    return makeError("will not write over the build's own database; "
                     "give -o another folder");
  tellFailures(Files.Failures);
  if (Files.Units.empty())
    return Incomplete;
  json::Array Entries;
  for (const Unit &U : Files.Units) {
    json::Array Arguments(llvm::map_range(U.Config->Command, jsonText));
    Arguments.push_back("-c");
    Arguments.push_back(jsonText(U.File));
    Entries.push_back(json::Object{{"directory", jsonText(U.Config->Directory)},
                                   {"file", jsonText(U.File)},
                                   {"arguments", std::move(Arguments)}});
  }
  if (std::error_code Code = llvm::sys::fs::create_directories(Given.Output))
    return makeError("cannot create '" + Given.Output + "': " + Code.message());
  if (Error Failed = writeOutput({Path, printJson(std::move(Entries))}))
    return Failed;
  tell("wrote " + counted(Files.Units.size(), "command") + " to " +
       displayPath(Path));
  return Files.Failures.empty() ? Clean : Incomplete;
}

static Expected<ExitStatus> diff(const Options &Given) {
  Report R;
  if (Error Bad = diffBuilds(Given.Input.Paths[0], Given.Input.Paths[1])
                      .moveInto(R.Diff))
    return Bad;
  if (const std::optional<GrowthLimit> &Limit = Given.MaxGrowth)
    R.Diff->Budget = Limit->IsPercent
                         ? Limit->Amount * R.Diff->Functions.Total.Before / 100
                         : Limit->Amount;
  return publish(R, Given, R.Diff->isOverBudget());
}

Expected<ExitStatus> runSubcommand(const Options &Given) {
  if (Given.Run == Subcommand::Diff)
    return diff(Given);
  Expected<Project> Files = loadProject(Given.Input);
  if (!Files)
    return Files.takeError();
  switch (Given.Run) {
  case Subcommand::Check:
    return check(*Files, Given);
  case Subcommand::Size:
    return size(*Files, Given);
  case Subcommand::Layout:
    return layout(*Files, Given);
  default:
    return compdb(*Files, Given);
  }
}

} // namespace clang::embedded_align::tool
