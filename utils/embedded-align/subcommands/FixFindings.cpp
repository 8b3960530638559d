#include "utils/embedded-align/subcommands/FixFindings.h"
#include "utils/embedded-align/fix/ApplyFixes.h"
#include "utils/embedded-align/subcommands/Publish.h"
#include "utils/embedded-align/support/Paths.h"
#include "utils/embedded-align/support/Phrases.h"
#include <set>

namespace clang::embedded_align::tool {

/// A fix reaches the files that include what it edits, be they selected or not.
static Expected<Project> loadWholeProject(const Selection &Input) {
  Selection All = Input.whole();
  // The firmware must go on working as it is built.
  All.Cpu.reset();
  return loadProject(All);
}

/// Without a database, nothing tells who else includes a header.
static void warnOfEditedHeaders(ArrayRef<std::string> Edited,
                                const Selection &Input) {
  std::set<std::string> Given;
  for (const std::string &Path : Input.Paths)
    Given.insert(canonicalPath(Path));
  for (const std::string &File : Edited)
    if (!Given.count(File))
      tell("warning: the edits to " + displayPath(File) +
           " were tried in the given files only; -p tries them in all");
}

Error fixFindings(ArrayRef<StoredFinding> Reported, const Options &Given) {
  std::vector<StoredFinding> Findings = Reported;
  size_t OnNotes = 0;
  for (StoredFinding &F : Findings)
    if (ArrayRef<Edit> Offered = F.fixOnNote(); !Offered.empty()) {
      if (Given.FixNotes)
        F.Fix = Offered;
      else
        ++OnNotes;
    }
  if (OnNotes)
    tell("the fix for " + counted(OnNotes, "finding") +
         " is right only if its note holds; --fix-notes makes it");
  if (llvm::all_of(Findings, [](const auto &F) { return F.Fix.empty(); })) {
    tell("there is no automatic fix to make");
    return Error::success();
  }
  Expected<Project> Whole = loadWholeProject(Given.Input);
  Expected<FixOutcome> Fixed =
      Whole ? applyFixes(Findings, *Whole, Workers(Given.Jobs))
            : Whole.takeError();
  if (!Fixed)
    return makeError("cannot apply the fixes: " + toString(Fixed.takeError()));
  for (const auto &[Finding, Reason] : Fixed->LeftOut) {
    const Place &At = Finding->Fix.front().Begin;
    tell("warning: the fix at " + placeInWords(At.File, At.Line, At.Column) +
         " is left out:\n" + Reason);
  }
  if (Given.Input.Build.empty())
    warnOfEditedHeaders(Fixed->Files, Given.Input);
  tell("made " + counted(Fixed->Edits, "edit") + " in " +
       counted(Fixed->Files.size(), "file") +
       (Fixed->Edits ? "; check again to see what remains" : ""));
  return Error::success();
}

} // namespace clang::embedded_align::tool
