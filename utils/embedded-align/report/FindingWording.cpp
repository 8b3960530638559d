#include "utils/embedded-align/report/FindingWording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

std::string placeInWords(const Place &Where) {
  return placeInWords(Where.File, Where.Line, Where.Column);
}

/// A file that is built twice can fail twice.
static size_t countFiles(ArrayRef<Failure> Failures) {
  std::set<StringRef> Files;
  for (const Failure &F : Failures)
    if (!F.IsPartial)
      Files.insert(F.File);
  return Files.size();
}

std::string summarize(ArrayRef<Failure> Failures) {
  return filesAndParts(
             countFiles(Failures),
             llvm::count_if(Failures, std::mem_fn(&Failure::IsPartial))) +
         " NOT analysed";
}

std::string summarizeFindings(const Report &R, size_t Causes) {
  std::string Text = "no findings";
  if (!R.Findings->empty())
    Text = formatv("{0} ({1} certain) from {2}",
                   counted(R.Findings->size(), "finding"),
                   llvm::count_if(*R.Findings,
                                  [](const StoredFinding &F) {
                                    return F.Is == Certainty::Certain;
                                  }),
                   counted(Causes, "cause"));
  Text += " in " + counted(R.Files - countFiles(R.Failures), "file");
  if (R.Accepted)
    Text += formatv(", besides {0} in the baseline", R.Accepted);
  if (R.SvdMarksNoFlag)
    Text += "; the SVD file marks no flag";
  if (!R.Failures.empty())
    Text += "; " + summarize(R.Failures);
  return Text;
}

std::string summarize(const Cause &Group) {
  std::set<StringRef> Checks;
  for (const StoredFinding *F : Group.Findings)
    Checks.insert(StringRef(F->Check).substr(strlen("embedded-align-")));
  return counted(Group.Findings.size(), "finding") + " (" +
         llvm::join(Checks, ", ") + ")";
}

std::string headingOf(const Cause &Group) {
  std::string Text = Group.Change->Action;
  Text[0] = llvm::toUpper(Text[0]);
  if (!Group.Change->Amount.empty())
    Text += " " + Group.Change->Amount;
  return Text;
}

std::string stakesOf(const Cause &Group) {
  // In the order of Harm.
  constexpr StringRef Harms[] = {"can break with another compiler or core",
                                 "can use the wrong access width",
                                 "can lose or corrupt data",
                                 "can stop the program"};
  const StoredFinding &Worst = Group.worst();
  size_t All = Group.Findings.size(), AsSure = 0, Automatic = 0, OnNotes = 0;
  for (const StoredFinding *F : Group.Findings) {
    AsSure += F->Is == Worst.Is;
    Automatic += !F->Fix.empty();
    OnNotes += !F->fixOnNote().empty();
  }
  std::string Text =
      formatv("{0}, {1}{2}, {3}", counted(All, "finding"),
              AsSure == All ? "" : llvm::utostr(AsSure) + " ",
              certaintyName(Worst.Is), Harms[unsigned(Worst.Does)]);
  for (auto [Flag, Count] :
       {std::pair("--fix", Automatic), {"--fix-notes", OnNotes}})
    if (Count)
      Text += formatv("; {0} has an edit{1}", Flag,
                      Count == All ? "" : " for " + llvm::utostr(Count));
  return Text;
}

std::string summarize(const Assumption &Taken) {
  return formatv("{0}: {1} access{2}", Taken.Message, Taken.Accesses,
                 Taken.Accesses == 1 ? "" : "es");
}

} // namespace clang::embedded_align::tool
