// Shows each cause: what to change, the trail through the source, and the fix.

#include "checks/registry/Catalogue.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/report/Patch.h"
#include "utils/embedded-align/report/html/Markup.h"
#include "utils/embedded-align/report/html/Sections.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align::tool {

/// A browser takes seconds for each 100,000 elements. So this many causes, and
/// this many findings besides their worst, are shown in their source, and the
/// rest as lines of text.
constexpr size_t CausesInFull = 200, OthersInFull = 1000;
constexpr size_t MostHunks = 12;

/// Marks the name or the sign at each of \p Columns, and drops the first \p
/// Done bytes.
static std::string markedLine(StringRef Line, const std::set<unsigned> &Columns,
                              size_t Done = 0) {
  auto IsInName = [](char C) {
    return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
  };
  std::string Markup;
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
  if (Where.Source.empty())
    return;
  StringRef Line = Where.sourceLine();
  OS << "<pre><span><i>" << Where.Line << "</i>"
     << markedLine(Line, Columns, Line.size() - Line.ltrim().size())
     << "</span></pre>";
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

/// Notes that follow each other on one line are one step. One that \p Seen has
/// is given without its source.
static void writeTrail(ArrayRef<StoredNote> Notes, SeenNotes &Seen,
                       raw_ostream &OS) {
  if (Notes.empty())
    return;
  OS << "<ol class=trail>";
  while (!Notes.empty()) {
    const Place &Where = Notes.front().Where;
    ArrayRef<StoredNote> Step = Notes.take_while([&](const StoredNote &N) {
      return N.Where.Line == Where.Line && N.Where.File == Where.File;
    });
    std::set<unsigned> Columns;
    OS << "<li>" << code(placeInWords(Where));
    for (const StoredNote &N : Step) {
      OS << "<p>" << html(N.Message) << "</p>";
      if (Seen.add(N))
        Columns.insert(N.Where.Column);
    }
    if (!Columns.empty())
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

static void writeAsText(ArrayRef<const StoredFinding *> Findings,
                        raw_ostream &OS) {
  for (const StoredFinding *F : Findings)
    OS << html(placeInWords(F->Where)) << ": " << certaintyName(F->Is) << ": "
       << html(F->Message) << " [" << F->Check << "]\n";
}

/// Shows up to \p Room of \p Others in their source, and takes them from it.
static void writeOthers(ArrayRef<const StoredFinding *> Others, SeenNotes &Seen,
                        size_t &Room, raw_ostream &OS) {
  if (Others.empty())
    return;
  OS << "<details><summary>" << counted(Others.size(), "more finding")
     << " from this cause</summary>\n";
  for (; Room && !Others.empty(); --Room, Others = Others.drop_front()) {
    const StoredFinding &F = *Others.front();
    OS << "<article>";
    writeMessage(F, OS);
    writeLine(F.Where, {F.Where.Column}, OS);
    writeTrail(F.Notes, Seen, OS);
    OS << "</article>\n";
  }
  if (!Others.empty()) {
    OS << "<pre class=list>";
    writeAsText(Others, OS);
    OS << "</pre>";
  }
  OS << "</details>";
}

static void writeCause(const Cause &Group, size_t Rank, size_t &Room,
                       raw_ostream &OS) {
  const StoredFinding &Worst = Group.worst();
  OS << "<details id=cause-" << Rank << " class=\"cause is-"
     << certaintyName(Worst.Is) << (Rank == 1 ? "\" open>" : "\">")
     << "<summary><b>" << Rank << ". " << html(headingOf(Group))
     << "</b> <small>" << code(placeInWords(Group.where())) << " &middot; "
     << html(stakesOf(Group)) << "</small></summary>\n";
  writeMessage(Worst, OS);
  writeExcerpt(Worst.Where, OS);
  for (const CatalogueEntry &Entry : catalogue())
    if (Entry.Finds.Name == Worst.Check)
      OS << "<p class=faint>" << html(Entry.Finds.Summary) << ' '
         << html(Entry.Finds.Consequence) << "</p>";
  SeenNotes Seen;
  if (!Worst.Notes.empty())
    OS << "<h4>The trail</h4>";
  writeTrail(Worst.Notes, Seen, OS);
  writeFixes(Group, OS);
  writeOthers(ArrayRef(Group.Findings).drop_front(), Seen, Room, OS);
  OS << "</details>\n";
}

void writeFindingsSection(const Report &R, raw_ostream &OS) {
  std::vector<Cause> Causes = groupByCause(*R.Findings);
  OS << "<h2 id=findings>" << (Causes.empty() ? "Findings" : "What to fix")
     << "</h2><p>" << summarizeFindings(R, Causes.size()) << "</p>\n";
  size_t Rank = 0, Room = OthersInFull;
  for (const Cause &Group : ArrayRef(Causes).take_front(CausesInFull))
    writeCause(Group, ++Rank, Room, OS);
  if (Rank < Causes.size()) {
    OS << "<details><summary>" << counted(Causes.size() - Rank, "more cause")
       << "</summary><pre class=list>";
    for (const Cause &Group : ArrayRef(Causes).drop_front(Rank)) {
      OS << ++Rank << ". " << html(headingOf(Group)) << " ("
         << html(placeInWords(Group.where())) << ")\n";
      writeAsText(Group.Findings, OS);
    }
    OS << "</pre></details>\n";
  }
  if (R.Assumptions.empty())
    return;
  OS << "<p>" << html(AssumptionsHeading) << ":</p>\n<ul>\n";
  for (const Assumption &Taken : R.Assumptions)
    OS << "<li>" << html(summarize(Taken)) << "</li>\n";
  OS << "</ul>\n";
}

} // namespace clang::embedded_align::tool
