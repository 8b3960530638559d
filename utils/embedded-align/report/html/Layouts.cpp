// Shows each struct as a byte map and as a table.

#include "utils/embedded-align/report/LayoutWording.h"
#include "utils/embedded-align/report/html/Markup.h"
#include "utils/embedded-align/report/html/Sections.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using llvm::formatv;

namespace clang::embedded_align::tool {

constexpr uint64_t RowBits = 64;
constexpr size_t MaxCellsPerSlot = 16;

/// Draws the part of \p S that lies in the row that starts at bit \p Row.
static void writeCell(const LayoutPart &S, uint64_t Row, raw_ostream &OS) {
  uint64_t Begin = std::max(S.BitOffset, Row);
  uint64_t End = std::min(S.BitOffset + S.Bits, Row + RowBits);
  OS << formatv("<span class=\"slot{0}{1}{2}\" style=\"grid-column:{3}/{4}\" "
                "title=\"{5}\">{6}</span>",
                S.isPadding() ? " padding" : "",
                S.Is == LayoutPart::BitField ? " bits" : "",
                S.isMisaligned() ? " misaligned" : "", Begin - Row + 2,
                End - Row + 2,
                html(slotInWords(S) + ", " + bitsInWords(S.Bits)),
                S.Name.empty() ? "&nbsp;" : html(S.Name));
}

/// The slots in each row, by its first bit.
using ByteMap = std::map<uint64_t, std::vector<const LayoutPart *>>;

/// Only rows in which a slot begins or ends are drawn, so an array of any
/// length takes at most two. Gives nothing for a union of so many long members
/// that the map would grow with the square of their number.
static std::optional<ByteMap> byteMapOf(const StructLayout &Struct) {
  ByteMap Rows;
  for (const LayoutPart &S : Struct.Slots)
    if (S.Bits)
      for (uint64_t Bit : {S.BitOffset, S.BitOffset + S.Bits - 1})
        Rows[llvm::alignDown(Bit, RowBits)];
  size_t Cells = 0;
  for (const LayoutPart &S : Struct.Slots)
    for (auto Row = Rows.lower_bound(llvm::alignDown(S.BitOffset, RowBits));
         S.Bits && Row != Rows.end() && Row->first < S.BitOffset + S.Bits;
         ++Row) {
      if (++Cells > MaxCellsPerSlot * Struct.Slots.size())
        return std::nullopt;
      Row->second.push_back(&S);
    }
  return Rows;
}

static void writeByteMap(const ByteMap &Rows, raw_ostream &OS) {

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
    for (const LayoutPart *S : Slots)
      writeCell(*S, Row, OS);
    OS << "</div>\n";
  }
  OS << "</div>\n";
}

void writeLayoutsSection(ArrayRef<StructLayout> Structs, raw_ostream &OS) {
  OS << "<h2 id=layouts>Layouts</h2><p>" << counted(Structs.size(), "layout")
     << ". <span class=faint>Padding is hatched, bit-fields are green and "
        "misaligned members red.</span></p>\n";
  for (const StructLayout &Struct : Structs) {
    OS << openDetails(Structs.size()) << "<b>" << Struct.Kind << ' '
       << html(Struct.Name) << "</b> at "
       << code(placeInWords(Struct.Where.File, Struct.Where.Line)) << ": "
       << summarize(Struct) << "</summary>\n";
    if (std::optional<ByteMap> Rows = byteMapOf(Struct))
      writeByteMap(*Rows, OS);
    else
      OS << "<p class=faint>Too many members overlap to be drawn.</p>";
    OS << "<p>" << html(adviceOn(Struct))
       << "</p><table><tr><th class=number>offset<th class=number>size"
          "<th>member<th>\n";
    for (const LayoutPart &S : Struct.Slots)
      OS << formatv("<tr><td class=number>{0}<td class=number>{1}<td>{2}"
                    "<td class={3}>{4}\n",
                    offsetInWords(S), bitsInWords(S.Bits), code(slotInWords(S)),
                    S.isMisaligned() ? "error" : "faint", remarkOn(S));
    OS << "</table></details>\n";
  }
}

} // namespace clang::embedded_align::tool
