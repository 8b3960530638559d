// `explain`: what an access needs, and where its address comes from.

#include "utils/embedded-align/cache/ResultCache.h"
#include "utils/embedded-align/check/Check.h"
#include "utils/embedded-align/explain/Answer.h"
#include "utils/embedded-align/explain/FaultSite.h"
#include "utils/embedded-align/project/entry/Database.h"
#include "utils/embedded-align/subcommands/Subcommands.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/Paths.h"

namespace clang::embedded_align::tool {

static Error unusable(const Options &Given, const Twine &Reason) {
  return makeError("cannot use " + Given.Elf + ": " + Reason);
}

static Expected<ExitStatus>
explainFromSource(const Question &Asked, const Project &Files, Firmware *Linked,
                  const Options &Given, raw_ostream &OS) {
  const std::string &Build = Given.Input.Build;
  ResultCache Results(CacheFolder::ofProcess(), Files, Given.Input,
                      Given.SharesHeaders);
  CheckPlan Plan{Files,
                 Files,
                 Build.empty() ? "" : canonicalPath(databasePath(Build)),
                 Given.SharesHeaders,
                 /*StoresFacts=*/false,
                 Linked};
  std::optional<Expected<Explanation>> Searched;
  Plan.Inspect = [&](const LinkedProgram &Program, const Placements *Placed) {
    Searched.emplace(searchProgram(Asked, Files.Units, Program, Placed));
  };
  CheckOutcome Outcome = checkProject(Plan, Workers(Given.Jobs), Results);
  tellFailures(Outcome.Failures);
  Explanation Found;
  Error Failed = std::move(*Searched).moveInto(Found);
  if (Outcome.ImageProblem) {
    consumeError(std::move(Failed));
    return unusable(Given, *Outcome.ImageProblem);
  }
  if (Failed)
    return Failed;
  if (Given.Asked.Pc)
    narrowLeads(Found, Asked, *Linked->Elf);
  writeLeads(Found, OS);
  if (!Given.Asked.Pc)
    writeVerdict(Found, Asked.Where, Outcome.Findings, OS);
  return Outcome.Failures.empty() ? Clean : Incomplete;
}

static Expected<ExitStatus> explain(const Project *Files, const Options &Given,
                                    raw_ostream &OS) {
  std::optional<Firmware> Linked;
  if (!Given.Elf.empty())
    if (Error Bad = Firmware::open(Given.Elf).moveInto(Linked))
      return unusable(Given, toString(std::move(Bad)));
  if (Linked && Files) {
    std::vector<StringRef> Local(Files->Sources.begin(), Files->Sources.end());
    Linked->Debug->relocate(Local);
  }
  std::optional<Question> Asked;
  if (!Given.Asked.Pc)
    Asked = Question{placeAt(Given.Asked.File, Given.Asked.Line, 0)};
  else if (Error Bad = describeFault(Given.Asked, *Linked, OS).moveInto(Asked))
    return Bad;
  if (Asked && Files)
    return explainFromSource(*Asked, *Files, Linked ? &*Linked : nullptr, Given,
                             OS);
  if (Asked)
    OS << "add -p BUILD to see where the address comes from\n";
  return Clean;
}

Expected<ExitStatus> runExplain(const Project *Files, const Options &Given) {
  FileContent Text{Given.Output, {}};
  llvm::raw_string_ostream OS(Text.Bytes);
  OS.enable_colors(Given.UseColour);
  // What is known before an error is still of use.
  Expected<ExitStatus> Status = explain(Files, Given, OS);
  if (Error Failed = writeOutput(Text))
    return joinErrors(Status.takeError(), std::move(Failed));
  return Status;
}

} // namespace clang::embedded_align::tool
