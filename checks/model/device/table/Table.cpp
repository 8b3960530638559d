#include "checks/model/device/table/Table.h"
#include "checks/model/Region.h"
#include "checks/svd/SvdElement.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace clang::embedded_align {

constexpr size_t MaxAlternatives = 256;
/// The table is split for each compile, and braces multiply a row.
constexpr size_t MaxTableMiB = 1, MaxRowBytes = 4096;

static llvm::Error errorIn(const TableRow &Row, const Twine &Problem) {
  return llvm::createStringError("in line " + Twine(Row.Line) + ", " + Problem);
}

/// Takes the first word off \p Text.
static StringRef takeWord(StringRef &Text) {
  StringRef Word = Text.take_until(llvm::isSpace);
  Text = Text.drop_front(Word.size()).drop_while(llvm::isSpace);
  return Word;
}

bool TableRow::names(StringRef Name) const {
  // Nearly every row is ruled out by an end, without building a pattern.
  auto IsLiteral = [](char C) {
    return isAsciiIdentifierContinue(C) || C == '.';
  };
  auto Backwards = llvm::reverse(Subject);
  StringRef Tail = Subject.take_back(llvm::find_if_not(Backwards, IsLiteral) -
                                     Backwards.begin());
  return Name.ends_with(Tail) &&
         Name.starts_with(Subject.take_while(IsLiteral)) &&
         cantFail(llvm::GlobPattern::create(Subject, MaxAlternatives))
             .match(Name);
}

Expected<std::vector<TableRow>> splitTable(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<TableRow> Rows;
  TableRow Row;
  for (StringRef Rest : llvm::split(Text, '\n')) {
    ++Row.Line;
    Rest = Rest.split('#').first.trim();
    Row.Subject = takeWord(Rest);
    if (Row.Subject == "family") {
      Row.Family = Rest;
      Row.When = Row.Source = "";
    } else if (Row.Subject == "when") {
      Row.When = Rest;
    } else if (Row.Subject == "source") {
      Row.Source = Rest;
    } else if (!Row.Subject.empty()) {
      StringRef Kind = takeWord(Rest);
      std::optional<WriteEffect> Effect = writeEffectNamed(Kind);
      bool IsPlain = Kind.equals_insensitive("plain");
      if (!Effect && !IsPlain && !Kind.equals_insensitive("widths"))
        return errorIn(
            Row, "expected " + llvm::join(ArrayRef(WriteEffectNames), ", ") +
                     ", plain or widths after '" + Row.Subject + "'");
      Row.Is = Effect    ? TableRow::Flags
               : IsPlain ? TableRow::Plain
                         : TableRow::Widths;
      Row.Effect = Effect.value_or(OneClears);
      Row.Items = Rest;
      Rows.push_back(Row);
    }
  }
  return Rows;
}

/// Adds the macros that \p Word names, as in `TIM_SR_{UIF,TIF}` or `1<<TXC0`.
static bool addMacros(StringRef Word, std::vector<TableBits> &Out) {
  bool IsPosition = Word.consume_front("1<<");
  StringRef Before, Names = Word, After;
  if (Word.contains('{') && Word.contains('}')) {
    std::tie(Before, Names) = Word.split('{');
    std::tie(Names, After) = Names.split('}');
  }
  return llvm::all_of(llvm::split(Names, ','), [&](StringRef Name) {
    Out.push_back({Name.str(), (Before + Name + After).str(), IsPosition});
    return isValidAsciiIdentifier(Out.back().Macro);
  });
}

Expected<std::vector<TableBits>> bitsOf(const TableRow &Row) {
  if (Row.Items.empty())
    return errorIn(Row, "expected the bits, or 'all'");
  std::vector<TableBits> All;
  for (StringRef Rest = Row.Items; !Rest.empty();) {
    StringRef Word = takeWord(Rest);
    auto [Name, Number] =
        Word.contains('=') ? Word.split('=') : std::pair(StringRef(), Word);
    std::optional<uint64_t> Mask =
        Word.equals_insensitive("all") ? ~uint64_t(0) : parseSvdNumber(Number);
    if (Mask)
      All.push_back({Name.str(), "", false, *Mask});
    else if (!addMacros(Word, All))
      return errorIn(Row,
                     "'" + Word + "' is neither a mask nor a macro's name");
  }
  return All;
}

Expected<TableRange> rangeOf(const TableRow &Row) {
  auto [First, Size] = Row.Subject.split('+');
  std::optional<uint64_t> Bytes = parseSvdNumber(Size);
  if (Bytes.value_or(0) == 0 ||
      !(parseSvdNumber(First) || isValidAsciiIdentifier(First)))
    return errorIn(Row, "expected a range as FIRST+SIZE");
  if (parseSvdNumber(First).value_or(0) > UINT64_MAX - (*Bytes - 1))
    return errorIn(Row, "the range goes past the last address");
  Expected<unsigned> Widths = parseWidths(Row.Items);
  if (!Widths)
    return errorIn(Row, toString(Widths.takeError()));
  return TableRange{First, *Bytes, *Widths};
}

static llvm::Error validate(const TableRow &Row) {
  if (Row.Subject.size() + Row.Items.size() > MaxRowBytes)
    return errorIn(Row, "the row is longer than the limit of " +
                            Twine(MaxRowBytes) + " bytes");
  if (Row.Is == TableRow::Widths)
    return rangeOf(Row).takeError();
  if (auto Pattern = llvm::GlobPattern::create(Row.Subject, MaxAlternatives);
      !Pattern)
    return errorIn(Row, toString(Pattern.takeError()));
  if (Row.Is == TableRow::Flags)
    return bitsOf(Row).takeError();
  return Row.Items.empty() ? llvm::Error::success()
                           : errorIn(Row, "expected nothing after 'plain'");
}

llvm::Error validateTable(StringRef Text) {
  if (Text.size() > MaxTableMiB << 20)
    return llvm::createStringError("it is larger than the limit of " +
                                   Twine(MaxTableMiB) + " MiB");
  Expected<std::vector<TableRow>> Rows = splitTable(Text);
  if (!Rows)
    return Rows.takeError();
  for (const TableRow &Row : *Rows)
    if (llvm::Error Failure = validate(Row))
      return Failure;
  return llvm::Error::success();
}

} // namespace clang::embedded_align
