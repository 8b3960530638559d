// Writes a report as one HTML page that loads nothing and runs no script.

#include "PageStyle.h"
#include "utils/embedded-align/report/Wording.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

/// Users' text reaches the page only through this.
static std::string html(StringRef Text) {
  std::string Escaped;
  llvm::raw_string_ostream OS(Escaped);
  llvm::printHTMLEscaped(printable(Text), OS);
  return Escaped;
}

static std::string code(StringRef Text) {
  return "<code>" + html(Text) + "</code>";
}

static void writeFailures(ArrayRef<Failure> Failures, StringRef Verdict,
                          raw_ostream &OS) {
  for (const Failure &F : Failures) {
    OS << "<p>" << code(displayPath(F.File)) << " <span class=error>" << Verdict
       << "</span></p><pre>";
    for (StringRef Line : llvm::split(F.Reason, '\n'))
      OS << "<span> " << html(Line) << "</span>";
    OS << "</pre>\n";
  }
}

/// Underlines the name or the sign at \p Column.
static std::string markedLine(StringRef Line, unsigned Column) {
  StringRef Rest = Line.substr(Column - 1);
  size_t Length = std::max<size_t>(1, Rest.take_while([](char C) {
                                            return llvm::isAlnum(C) ||
                                                   C == '_' ||
                                                   !llvm::isASCII(C);
                                          })
                                          .size());
  return html(Line.take_front(Column - 1)) + "<b>" +
         html(Rest.take_front(Length)) + "</b>" + html(Rest.substr(Length));
}

static void writeSource(const Place &Where, bool WithContext, raw_ostream &OS) {
  if (Where.Source.empty())
    return;
  OS << "<pre>";
  for (auto [I, Line] : llvm::enumerate(Where.Source)) {
    size_t Number = Where.FirstLine + I;
    if (Number == Where.Line)
      OS << "<span class=here><i>" << Number << "</i>"
         << markedLine(Line, Where.Column) << "</span>";
    else if (WithContext)
      OS << "<span><i>" << Number << "</i>" << html(Line) << "</span>";
  }
  OS << "</pre>\n";
}

static void writeFinding(const StoredFinding &F, raw_ostream &OS) {
  OS << formatv("<article><p>{0} <span class={1}>{1}</span> {2} "
                "<span class=faint>[{3}]</span></p>\n",
                code(placeInWords(F.Where)), certaintyName(F.Is),
                html(F.Message), F.Check);
  writeSource(F.Where, /*WithContext=*/true, OS);
  for (const StoredNote &N : F.Notes) {
    OS << "<div class=note><p>" << code(placeInWords(N.Where)) << ' '
       << html(N.Message) << "</p>";
    writeSource(N.Where, /*WithContext=*/false, OS);
    OS << "</div>\n";
  }
  OS << "</article>\n";
}

/// A long list starts folded, so that its headings fit on a screen.
static StringRef openDetails(size_t Items) {
  return Items <= 12 ? "<details open><summary>" : "<details><summary>";
}

static void writeFindings(const Report &R, raw_ostream &OS) {
  OS << "<h2 id=findings>Findings</h2><p>" << summarizeFindings(R) << "</p>\n";
  for (const Cause &Group : groupByCause(*R.Findings)) {
    OS << openDetails(R.Findings->size()) << "<b>" << summarize(Group)
       << "</b> at " << code(placeInWords(Group.where())) << ": "
       << html(Group.message()) << "</summary>\n";
    for (const StoredFinding *F : Group.Findings)
      writeFinding(*F, OS);
    OS << "</details>\n";
  }
}

constexpr uint64_t RowBits = 64;

/// Draws the part of \p S that lies in the row that starts at bit \p Row.
static void writeCell(const Slot &S, uint64_t Row, raw_ostream &OS) {
  uint64_t Begin = std::max(S.BitOffset, Row);
  uint64_t End = std::min(S.BitOffset + S.Bits, Row + RowBits);
  OS << formatv(
      "<span class=\"slot{0}{1}{2}\" style=\"grid-column:{3}/{4}\" "
      "title=\"{5}\">{6}</span>",
      S.isPadding() ? " padding" : "", S.Is == Slot::BitField ? " bits" : "",
      S.isMisaligned() ? " misaligned" : "", Begin - Row + 2, End - Row + 2,
      html(slotInWords(S) + ", " + bitsInWords(S.Bits)),
      S.Name.empty() ? "&nbsp;" : html(S.Name));
}

/// Only rows in which a slot begins or ends are drawn, so an array of any
/// length takes at most two.
static void writeByteMap(const StructLayout &Struct, raw_ostream &OS) {
  std::map<uint64_t, std::vector<const Slot *>> Rows;
  for (const Slot &S : Struct.Slots)
    if (S.Bits)
      for (uint64_t Bit : {S.BitOffset, S.BitOffset + S.Bits - 1})
        Rows[llvm::alignDown(Bit, RowBits)];
  for (const Slot &S : Struct.Slots)
    for (auto Row = Rows.lower_bound(llvm::alignDown(S.BitOffset, RowBits));
         S.Bits && Row != Rows.end() && Row->first < S.BitOffset + S.Bits;
         ++Row)
      Row->second.push_back(&S);

  OS << "<div class=map><div class=row><span></span>";
  for (uint64_t Byte = 0; Byte < RowBits / 8; ++Byte)
    OS << "<span class=byte>+" << Byte << "</span>";
  OS << "</div>\n";
  uint64_t Expected = 0;
  for (const auto &[Row, Slots] : Rows) {
    if (Row != Expected)
      OS << "<div class=\"row faint\"><span>&vellip;</span></div>";
    Expected = Row + RowBits;
    OS << "<div class=row><span class=faint>" << Row / 8 << "</span>";
    for (const Slot *S : Slots)
      writeCell(*S, Row, OS);
    OS << "</div>\n";
  }
  OS << "</div>\n";
}

static void writeLayouts(ArrayRef<StructLayout> Structs, raw_ostream &OS) {
  OS << "<h2 id=layouts>Layouts</h2><p>" << counted(Structs.size(), "layout")
     << ". <span class=faint>Padding is hatched, bit-fields are green and "
        "misaligned members red.</span></p>\n";
  for (const StructLayout &Struct : Structs) {
    OS << openDetails(Structs.size()) << "<b>" << Struct.Kind << ' '
       << html(Struct.Name) << "</b> at "
       << code(placeInWords(Struct.Where.File, Struct.Where.Line)) << ": "
       << summarize(Struct) << "</summary>\n";
    writeByteMap(Struct, OS);
    OS << "<p>" << html(adviceOn(Struct))
       << "</p><table><tr><th class=number>offset<th class=number>size"
          "<th>member<th>\n";
    for (const Slot &S : Struct.Slots)
      OS << formatv("<tr><td class=number>{0}<td class=number>{1}<td>{2}"
                    "<td class={3}>{4}\n",
                    offsetInWords(S), bitsInWords(S.Bits), code(slotInWords(S)),
                    S.isMisaligned() ? "error" : "faint", remarkOn(S));
    OS << "</table></details>\n";
  }
}

namespace {
/// A line of a table of sizes. The bar shows how `To` differs from `From`.
struct Bar {
  uint64_t From, To;
  std::string Markup;
};
} // namespace

static void writeBars(ArrayRef<Bar> Bars, StringRef From, StringRef To,
                      StringRef What, raw_ostream &OS) {
  if (Bars.empty())
    return;
  uint64_t Longest = 1;
  for (const Bar &B : Bars)
    Longest = std::max({Longest, B.From, B.To});
  OS << formatv("<table><tr><th class=number>{0}<th class=number>{1}"
                "<th class=number>change<th class=number><th>{2}\n",
                From, To, What);
  for (const Bar &B : Bars)
    OS << formatv(
        "<tr><td class=number>{0}<td class=number>{1}"
        "<td class=number>{2}<td><div class=bar>"
        "<span class=kept style=\"width:{3:P}\"></span>"
        "<span class={4} style=\"width:{5:P}\"></span></div><td>{6}\n",
        B.From, B.To, withSign(B.To - B.From),
        double(std::min(B.From, B.To)) / Longest,
        B.To >= B.From ? "grown" : "shrunk",
        double(llvm::AbsoluteDifference(B.From, B.To)) / Longest, B.Markup);
  OS << "</table>\n";
}

static Bar barOf(const SymbolCost &S) {
  std::string Markup = code(demangled(S.Name)) + " <span class=faint>" +
                       html(placeInWords(S.File, S.Line)) + "</span>";
  if (!S.Accesses.empty()) {
    Markup += "<details><summary>" + counted(S.Accesses.size(), "split") +
              "</summary>";
    for (const SplitAccess &A : S.Accesses)
      Markup += "<div>" +
                html(placeInWords(llvm::sys::path::filename(A.File), A.Line) +
                     ": " + accessInWords(A)) +
                "</div>";
    Markup += "</details>";
  }
  Markup += "<div class=faint>" + html(indirectGlobalsInWords(S)) + "</div>";
  return {S.OtherSize, S.Size, std::move(Markup)};
}

static void writeSizes(const Report &R, raw_ostream &OS) {
  OS << "<h2 id=sizes>Sizes</h2><p>" << html(summarize(*R.Sizes)) << "</p>\n";
  writeFailures(R.Unmeasured, "was not measured", OS);
  StringRef Other = otherBuildName(R.Sizes->Question);
  std::vector<const SymbolCost *> Functions = listedFunctions(R);
  writeBars(
      llvm::to_vector(map_range(llvm::make_pointee_range(Functions), barOf)),
      Other, "size", "function", OS);
  writeBars(llvm::to_vector(llvm::map_range(R.Sizes->Data, barOf)), Other,
            "size", "variable", OS);
}

static void writeDiff(const SizeDiff &Diff, raw_ostream &OS) {
  OS << "<h2>Change in size</h2><p>" << summarize(Diff) << "</p>\n";
  auto BarsOf = [](const SizeChanges &Changes) {
    return llvm::to_vector(
        llvm::map_range(Changes.Symbols, [](const SizeChange &S) {
          return Bar{S.Before, S.After, code(demangled(S.Name))};
        }));
  };
  writeBars(BarsOf(Diff.Functions), "before", "after", "function", OS);
  writeBars(BarsOf(Diff.Data), "before", "after", "variable", OS);
}

void writeHtml(const Report &R, raw_ostream &OS) {
  OS << "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8>\n"
        "<meta http-equiv=Content-Security-Policy "
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<meta name=viewport content=\"width=device-width\">\n"
        "<title>embedded-align report</title>\n<style>\n"
     << PageStyle << "</style>\n<h1>embedded-align</h1>\n";
  if (R.Findings && R.Layouts && R.Sizes)
    OS << "<nav><a href=#findings>Findings</a><a href=#layouts>Layouts</a>"
          "<a href=#sizes>Sizes</a></nav>\n";
  writeFailures(R.Failures, "was not analysed", OS);
  if (R.Findings)
    writeFindings(R, OS);
  if (R.Layouts)
    writeLayouts(*R.Layouts, OS);
  if (R.Sizes)
    writeSizes(R, OS);
  if (R.Diff)
    writeDiff(*R.Diff, OS);
  OS << "</html>\n";
}

} // namespace clang::embedded_align::tool
