// Shows sizes, and changes in size, as bars.

#include "utils/embedded-align/report/SizeWording.h"
#include "utils/embedded-align/report/html/Markup.h"
#include "utils/embedded-align/report/html/Sections.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

namespace {
/// A line of a table of sizes. The bar shows how `To` differs from `From`.
struct Bar {
  uint64_t From, To;
  std::string Markup;
};
} // namespace

static void writeTable(ArrayRef<Bar> Bars, uint64_t Longest, StringRef From,
                       StringRef To, StringRef What, raw_ostream &OS) {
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

static void writeBars(ArrayRef<Bar> Bars, StringRef From, StringRef To,
                      StringRef What, raw_ostream &OS) {
  // A browser does not lay out what is folded.
  constexpr size_t RowsInSight = 100;
  if (Bars.empty())
    return;
  uint64_t Longest = 1;
  for (const Bar &B : Bars)
    Longest = std::max({Longest, B.From, B.To});
  writeTable(Bars.take_front(RowsInSight), Longest, From, To, What, OS);
  if (Bars.size() <= RowsInSight)
    return;
  OS << "<details><summary>" << Bars.size() - RowsInSight << " more</summary>";
  writeTable(Bars.drop_front(RowsInSight), Longest, From, To, What, OS);
  OS << "</details>\n";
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

void writeSizesSection(const Report &R, raw_ostream &OS) {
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

void writeDiffSection(const SizeDiff &Diff, raw_ostream &OS) {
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

} // namespace clang::embedded_align::tool
