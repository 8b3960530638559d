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

static void writeFindings(const Report &R, raw_ostream &OS) {
  for (const StoredFinding &F : *R.Findings) {
    writeDiagnostic(OS, F.Where, Colour::MAGENTA,
                    "warning: ", F.Message + " [" + F.Check + "]");
    for (const StoredNote &N : F.Notes)
      writeDiagnostic(OS, N.Where, Colour::CYAN, "note: ", N.Message);
  }
  if (!R.Assumptions.empty())
    OS << (R.Findings->empty() ? "" : "\n") << AssumptionsHeading << ":\n";
  for (const Assumption &Taken : R.Assumptions)
    OS << "  " << printable(summarize(Taken)) << '\n';
  if (!R.Findings->empty())
    OS << "\nTo fix, by cause:\n";
  for (const Cause &Group : groupByCause(*R.Findings)) {
    paint(OS, Bold, "  " + summarize(Group));
    OS << " at " << printable(placeInWords(Group.where())) << "\n    "
       << printable(Group.message()) << '\n';
  }
  paint(OS, Bold, summarizeFindings(R));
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
