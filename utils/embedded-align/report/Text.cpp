// Writes a report for a terminal. Findings have the form of Clang's warnings.

#include "utils/embedded-align/report/Diagnostic.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/report/LayoutWording.h"
#include "utils/embedded-align/report/SizeWording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

using Colour = raw_ostream::Colors;
constexpr Colour Bold = Colour::SAVEDCOLOR;

static void paint(raw_ostream &OS, Colour Ink, StringRef Text) {
  OS.changeColor(Ink, /*Bold=*/true) << printable(Text);
  OS.resetColor();
}

/// White space that is as wide on a terminal as \p Text.
static std::string blanksFor(StringRef Text) {
  std::string Blanks;
  llvm::ListSeparator Tab("\t");
  for (StringRef Part : llvm::split(Text, '\t')) {
    Blanks += Tab;
    Blanks.append(llvm::sys::unicode::columnWidthUTF8(printable(Part)), ' ');
  }
  return Blanks;
}

void writeDiagnostic(raw_ostream &OS, const Place &Where, Colour Ink,
                     StringRef Level, StringRef Message) {
  paint(OS, Bold, placeInWords(Where) + ": ");
  paint(OS, Ink, Level);
  OS << printable(Message) << '\n';
  StringRef Line = Where.sourceLine();
  if (Line.empty())
    return;
  std::string Number = formatv("{0,5}", Where.Line);
  OS << Number << " | " << printable(Line) << '\n';
  OS.indent(Number.size()) << " | "
                           << blanksFor(Line.take_front(Where.Column - 1));
  paint(OS, Colour::GREEN, "^");
  OS << '\n';
}

/// How many of a list a brief report shows.
constexpr size_t FirstFindings = 3, FirstLines = 5;

/// Writes \p Items, or if \p IsBrief the first \p Few and a count of the rest.
template <typename T, typename Writer>
static void writeSome(const std::vector<T> &Items, bool IsBrief, size_t Few,
                      StringRef Noun, raw_ostream &OS, Writer Write) {
  size_t Shown = IsBrief ? std::min(Items.size(), Few) : Items.size();
  llvm::for_each(ArrayRef(Items).take_front(Shown), Write);
  if (Shown < Items.size())
    OS << "  ... and " << counted(Items.size() - Shown, ("more " + Noun).str())
       << "; --all lists everything\n";
}

/// With \p Seen, what has been shown is left out. A program that reads the text
/// needs it all.
static void writeFinding(const StoredFinding &F, SeenNotes *Seen,
                         raw_ostream &OS) {
  writeDiagnostic(OS, F.Where, Colour::MAGENTA,
                  "warning: ", F.Message + " [" + F.Check + "]");
  std::set Marked{F.Where.key()};
  for (const StoredNote &N : F.Notes) {
    if (Seen && !Seen->add(N))
      continue;
    const Place &At = N.Where;
    bool IsMarked = Seen && !Marked.insert(At.key()).second;
    writeDiagnostic(OS, IsMarked ? Place{At.File, At.Line, At.Column} : At,
                    Colour::CYAN, "note: ", N.Message);
  }
}

static void writeCause(const Cause &Group, size_t Rank, bool IsBrief,
                       raw_ostream &OS) {
  std::string Number = llvm::utostr(Rank) + ". ";
  paint(OS, Colour::YELLOW, Number + headingOf(Group));
  OS << " (" << printable(placeInWords(Group.where())) << ")\n";
  OS.indent(Number.size()) << stakesOf(Group) << '\n';
  SeenNotes Seen;
  writeSome(Group.Findings, IsBrief, FirstFindings, "finding", OS,
            [&](const StoredFinding *F) {
              writeFinding(*F, IsBrief ? &Seen : nullptr, OS);
            });
  OS << '\n';
}

static void writeFindings(const Report &R, raw_ostream &OS) {
  std::vector<Cause> Causes = groupByCause(*R.Findings);
  for (auto [Index, Group] : llvm::enumerate(Causes))
    writeCause(Group, Index + 1, R.IsBrief, OS);
  if (!R.Assumptions.empty()) {
    OS << AssumptionsHeading << ":\n";
    writeSome(R.Assumptions, R.IsBrief, FirstLines, "assumption", OS,
              [&](const Assumption &Taken) {
                OS << "  " << printable(summarize(Taken)) << '\n';
              });
    OS << (Causes.empty() ? "" : "\n");
  }
  // A terminal is left showing the end, so the worst are named there again.
  if (Causes.size() > (R.IsBrief ? 1 : 0)) {
    OS << "To fix, by cause:\n";
    writeSome(Causes, R.IsBrief, FirstLines, "cause", OS,
              [&](const Cause &Group) {
                OS << "  " << summarize(Group) << " at "
                   << printable(placeInWords(Group.where())) << "\n    ";
                paint(OS, Colour::YELLOW, headingOf(Group));
                OS << '\n';
              });
  }
  paint(OS, Bold, summarizeFindings(R, Causes.size()));
  OS << '\n';
}

static void writeLayout(const StructLayout &Struct, raw_ostream &OS) {
  paint(OS, Bold, Struct.Kind + " " + Struct.Name);
  OS << " (" << printable(placeInWords(Struct.Where.File, Struct.Where.Line))
     << "): " << summarize(Struct) << "\n  offset     size\n";
  for (const LayoutPart &S : Struct.Slots) {
    bool InBits = S.Is == LayoutPart::BitField || S.Bits % 8;
    OS << formatv("{0,8} {1,8}  ", offsetInWords(S),
                  InBits ? counted(S.Bits, "bit") : llvm::utostr(S.Bits / 8));
    if (S.isPadding())
      paint(OS, Colour::YELLOW, slotInWords(S));
    else
      OS << printable(slotInWords(S));
    if (std::string Remark = remarkOn(S); S.isMisaligned())
      paint(OS, Colour::RED, "  [" + Remark + "]");
    else if (!Remark.empty())
      OS << "  [" << Remark << ']';
    OS << '\n';
  }
  if (std::string Advice = adviceOn(Struct); !Advice.empty())
    OS << "  " << printable(Advice) << '\n';
  OS << '\n';
}

/// Writes a change and its two sizes. Growth is red.
static void writeRow(raw_ostream &OS, int64_t Change, uint64_t First,
                     uint64_t Second, StringRef Symbol) {
  paint(OS, Change > 0 ? Colour::RED : Colour::GREEN,
        formatv("{0,8}", withSign(Change)).str());
  OS << formatv(" {0,8} {1,8}  ", First, Second)
     << printable(demangled(Symbol));
}

static void writeCosts(ArrayRef<const SymbolCost *> Symbols, StringRef Heading,
                       const SizeReport &Sizes, raw_ostream &OS) {
  constexpr unsigned DetailIndent = 30;
  if (!Symbols.empty())
    OS << formatv("   delta     size {0,8}  {1}\n",
                  otherBuildName(Sizes.Question), Heading);
  for (const SymbolCost *S : Symbols) {
    writeRow(OS, S->delta(), S->Size, S->OtherSize, S->Name);
    OS << "  (" << printable(placeInWords(S->File, S->Line)) << ")\n";
    for (const SplitAccess &A : S->Accesses)
      OS.indent(DetailIndent)
          << printable(placeInWords(A.File, A.Line, A.Column)) << ": "
          << printable(accessInWords(A)) << '\n';
    if (!S->IndirectGlobals.empty())
      OS.indent(DetailIndent) << printable(indirectGlobalsInWords(*S)) << '\n';
  }
}

static void writeChanges(const SizeChanges &Changes, StringRef Heading,
                         raw_ostream &OS) {
  if (!Changes.Symbols.empty())
    OS << "  change   before    after  " << Heading << '\n';
  for (const SizeChange &S : Changes.Symbols) {
    writeRow(OS, S.change(), S.Before, S.After, S.Name);
    OS << (!S.Before ? "  (new)" : "") << (!S.After ? "  (gone)" : "") << '\n';
  }
}

void writeText(const Report &R, raw_ostream &OS) {
  if (R.Findings)
    writeFindings(R, OS);
  if (R.Layouts) {
    for (const StructLayout &Struct : *R.Layouts)
      writeLayout(Struct, OS);
    OS << counted(R.Layouts->size(), "layout") << ", "
       << llvm::count_if(*R.Layouts,
                         [](const auto &S) { return S.Smaller.has_value(); })
       << " with a smaller order\n";
  }
  if (R.Sizes) {
    writeCosts(listedFunctions(R), "function", *R.Sizes, OS);
    writeCosts(llvm::to_vector(llvm::make_pointer_range(R.Sizes->Data)),
               "variable", *R.Sizes, OS);
    OS << printable(summarize(*R.Sizes)) << '\n';
  }
  if (R.Diff) {
    writeChanges(R.Diff->Functions, "function", OS);
    writeChanges(R.Diff->Data, "variable", OS);
    OS << summarize(*R.Diff) << '\n';
  }
  if (!R.Findings && !R.Failures.empty())
    OS << summarize(R.Failures) << '\n';
  if (!R.Origin.empty())
    OS << printable(R.Origin) << '\n';
}

} // namespace clang::embedded_align::tool
