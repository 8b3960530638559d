#include "checks/model/Region.h"
#include "checks/svd/SvdElement.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align {

static Expected<Region> parseRange(StringRef Text) {
  size_t Sign = Text.find_first_of("-+");
  std::optional<uint64_t> First = parseSvdNumber(Text.take_front(Sign));
  std::optional<uint64_t> Second = parseSvdNumber(Text.substr(Sign).substr(1));
  if (!First || !Second)
    return llvm::createStringError(
        "expected a range as FIRST-LAST or FIRST+SIZE");
  uint64_t Last = Text[Sign] == '-' ? *Second : *First + *Second - 1;
  if (Last < *First || (Text[Sign] == '+' && *Second == 0))
    return llvm::createStringError("the range ends before it starts");
  return Region{*First, Last};
}

Expected<unsigned> parseWidths(StringRef Text) {
  unsigned Widths = 0;
  for (StringRef Width : llvm::split(Text, ',')) {
    unsigned Bits;
    if (Width.trim().getAsInteger(10, Bits) ||
        !llvm::is_contained({8U, 16U, 32U, 64U}, Bits))
      return llvm::createStringError(
          "expected widths in bits, out of 8, 16, 32 and 64");
    Widths |= Bits / 8;
  }
  return Widths;
}

static Expected<Region> parseRegion(StringRef Entry) {
  auto [Range, Rest] = Entry.split(':');
  auto [Kind, Widths] = Rest.split(':');
  Expected<Region> Parsed = parseRange(Range);
  if (!Parsed)
    return Parsed;
  Parsed->IsDevice = Kind.trim().equals_insensitive("device");
  if (!Parsed->IsDevice && !Kind.trim().equals_insensitive("memory"))
    return llvm::createStringError(
        "expected ':device' or ':memory' after the range");
  if (!Widths.empty())
    if (llvm::Error Failure = parseWidths(Widths).moveInto(Parsed->Widths))
      return Failure;
  return Parsed;
}

Expected<std::vector<Region>> parseRegions(StringRef Text) {
  SmallVector<StringRef> Entries;
  llvm::SplitString(Text, Entries, ";\r\n");
  std::vector<Region> Regions;
  for (StringRef Entry : Entries) {
    Entry = Entry.trim();
    if (Entry.empty())
      continue;
    Expected<Region> Parsed = parseRegion(Entry);
    if (!Parsed)
      return llvm::createStringError("in '" + Entry + "', " +
                                     toString(Parsed.takeError()));
    Regions.push_back(*Parsed);
  }
  return Regions;
}

} // namespace clang::embedded_align
