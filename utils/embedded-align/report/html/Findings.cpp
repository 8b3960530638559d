// Shows each cause: what to change, the trail through the source, and the fix.

#include "checks/registry/Catalogue.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/report/Patch.h"
#include "utils/embedded-align/report/html/Markup.h"
#include "utils/embedded-align/report/html/Sections.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align::tool {

/// A browser lays out nothing that is folded, so the causes past these are, and
/// a long report opens as fast as it is parsed.
constexpr size_t CausesInSight = 50;
constexpr size_t MostHunks = 12;

/// Underlines the name or the sign at each of \p Columns.
static std::string markedLine(StringRef Line,
                              const std::set<unsigned> &Columns) {
  auto IsInName = [](char C) {
    return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
  };
  std::string Markup;
  size_t Done = 0;
  for (size_t Column : Columns) {
    if (Column - 1 < Done)
      continue;
    size_t Length = std::max<size_t>(
        1, Line.substr(Column - 1).take_while(IsInName).size());
    Markup += html(Line.slice(Done, Column - 1)) + "<b>" +
              html(Line.substr(Column - 1, Length)) + "</b>";
    Done = Column - 1 + Length;
  }
  return Markup + html(Line.substr(Done));
}

static void writeLine(const Place &Where, const std::set<unsigned> &Columns,
                      raw_ostream &OS) {
  if (!Where.Source.empty())
    OS << "<pre><span><i>" << Where.Line << "</i>"
       << markedLine(Where.sourceLine(), Columns) << "</span></pre>";
}

static void writeExcerpt(const Place &Where, raw_ostream &OS) {
  if (Where.Source.empty())
    return;
  OS << "<pre>";
  for (auto [I, Line] : llvm::enumerate(Where.Source)) {
    size_t Number = Where.FirstLine + I;
    if (Number == Where.Line)
      OS << "<span class=here><i>" << Number << "</i>"
         << markedLine(Line, {Where.Column}) << "</span>";
    else
      OS << "<span><i>" << Number << "</i>" << html(Line) << "</span>";
  }
  OS << "</pre>\n";
}

/// Notes that follow each other on one line are one step.
static void writeTrail(const StoredFinding &F, SeenNotes &Seen,
                       raw_ostream &OS) {
  SmallVector<const StoredNote *> New;
  for (const StoredNote &N : F.Notes)
    if (Seen.add(N))
      New.push_back(&N);
  ArrayRef Notes = New;
  if (Notes.empty())
    return;
  OS << "<ol class=trail>";
  while (!Notes.empty()) {
    const Place &Where = Notes.front()->Where;
    ArrayRef<const StoredNote *> Step =
        Notes.take_while([&](const StoredNote *N) {
          return N->Where.Line == Where.Line && N->Where.File == Where.File;
        });
    std::set<unsigned> Columns;
    OS << "<li>" << code(placeInWords(Where));
    for (const StoredNote *N : Step) {
      OS << "<p>" << html(N->Message) << "</p>";
      Columns.insert(N->Where.Column);
    }
    writeLine(Where, Columns, OS);
    Notes = Notes.drop_front(Step.size());
  }
  OS << "</ol>\n";
}

static void writeMessage(const StoredFinding &F, raw_ostream &OS) {
  StringRef Level = certaintyName(F.Is);
  OS << "<p>" << code(placeInWords(F.Where)) << " <span class=" << Level << '>'
     << Level << "</span> " << html(F.Message) << " <span class=faint>["
     << F.Check << "]</span></p>";
}

static void writePatch(StringRef Heading, std::vector<const Edit *> Edits,
                       raw_ostream &OS) {
  if (Edits.empty())
    return;
  Patch Shown = patchOf(std::move(Edits), MostHunks);
  OS << "<h4>" << Heading << "</h4>";
  if (!Shown.Lines.empty()) {
    OS << "<pre class=patch>";
    for (const auto &[IsHeader, Text] : Shown.Lines)
      OS << "<span"
         << (IsHeader         ? " class=faint"
             : Text[0] == '+' ? " class=added"
             : Text[0] == '-' ? " class=removed"
                              : "")
         << '>' << html(Text) << "</span>";
    OS << "</pre>\n";
  }
  if (Shown.LeftOut)
    OS << "<p class=faint>Not shown: " << counted(Shown.LeftOut, "edit")
       << ".</p>\n";
}

static void writeFixes(const Cause &Group, raw_ostream &OS) {
  std::vector<const Edit *> Automatic, OnNotes;
  for (const StoredFinding *F : Group.Findings) {
    llvm::append_range(Automatic, llvm::make_pointer_range(F->Fix));
    for (const Edit &Change : F->fixOnNote())
      OnNotes.push_back(&Change);
  }
  writePatch("The fix, as <code>--fix</code> tries it", std::move(Automatic),
             OS);
  writePatch("The fix of <code>--fix-notes</code>, if the condition in its "
             "note holds",
             std::move(OnNotes), OS);
}

static void writeCause(const Cause &Group, size_t Rank, raw_ostream &OS) {
  const StoredFinding &Worst = Group.worst();
  OS << "<details id=cause-" << Rank << " class=\"cause is-"
     << certaintyName(Worst.Is) << (Rank == 1 ? "\" open>" : "\">")
     << "<summary><b>" << Rank << ". " << html(headingOf(Group))
     << "</b> <small>" << code(placeInWords(Group.where())) << ' '
     << html(stakesOf(Group)) << "</small></summary>\n";
  writeMessage(Worst, OS);
  writeExcerpt(Worst.Where, OS);
  for (const CatalogueEntry &Entry : catalogue())
    if (Entry.Finds.Name == Worst.Check)
      OS << "<p class=faint>" << html(Entry.Finds.Consequence) << "</p>";
  SeenNotes Seen;
  if (!Worst.Notes.empty())
    OS << "<h4>The trail</h4>";
  writeTrail(Worst, Seen, OS);
  writeFixes(Group, OS);
  if (ArrayRef Others = ArrayRef(Group.Findings).drop_front();
      !Others.empty()) {
    OS << openDetails(Others.size()) << counted(Others.size(), "more finding")
       << " from this cause</summary>\n";
    for (const StoredFinding *F : Others) {
      OS << "<article>";
      writeMessage(*F, OS);
      writeLine(F->Where, {F->Where.Column}, OS);
      writeTrail(*F, Seen, OS);
      OS << "</article>\n";
    }
    OS << "</details>";
  }
  OS << "</details>\n";
}

void writeFindingsSection(const Report &R, raw_ostream &OS) {
  std::vector<Cause> Causes = groupByCause(*R.Findings);
  OS << "<h2 id=findings>" << (Causes.empty() ? "Findings" : "What to fix")
     << "</h2><p>" << summarizeFindings(R, Causes.size()) << "</p>\n";
  for (size_t First = 0; First < Causes.size();) {
    // Each fold holds twice as many as all before it, so there are few.
    size_t End = std::min(Causes.size(), First ? 3 * First : CausesInSight);
    if (First)
      OS << "<details class=later><summary>Causes " << First + 1 << " to "
         << End << "</summary>\n";
    for (size_t I = First; I < End; ++I)
      writeCause(Causes[I], I + 1, OS);
    if (std::exchange(First, End))
      OS << "</details>\n";
  }
  if (R.Assumptions.empty())
    return;
  OS << "<p>" << html(AssumptionsHeading) << ":</p>\n<ul>\n";
  for (const Assumption &Taken : R.Assumptions)
    OS << "<li>" << html(summarize(Taken)) << "</li>\n";
  OS << "</ul>\n";
}

} // namespace clang::embedded_align::tool
