#include "checks/model/device/table/RegisterTable.h"
#include "checks/model/device/table/MacroValue.h"
#include "checks/svd/SvdElement.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align {

RegisterTable::RegisterTable(Model &M)
    : PP(M.preprocessor()), BuiltIn(rowsThatHold(builtInTables())),
      Users(rowsThatHold(StringRef(M.settings().RegisterTable))) {
  addRegions(BuiltIn);
  addRegions(Users);
}

std::vector<TableRow>
RegisterTable::rowsThatHold(ArrayRef<StringRef> Texts) const {
  std::vector<TableRow> Rows;
  StringRef When;
  bool Holds = true;
  for (StringRef Text : Texts)
    for (const TableRow &Row : cantFail(splitTable(Text))) {
      if (std::exchange(When, Row.When) != Row.When) {
        SmallVector<StringRef> Macros;
        llvm::SplitString(When, Macros);
        Holds = Macros.empty() || llvm::any_of(Macros, [&](StringRef Name) {
                  return PP.isMacroDefined(Name);
                });
      }
      if (Holds)
        Rows.push_back(Row);
    }
  return Rows;
}

void RegisterTable::addRegions(ArrayRef<TableRow> Rows) {
  for (const TableRow &Row : Rows) {
    if (Row.Is != TableRow::Widths)
      continue;
    TableRange Range = cantFail(rangeOf(Row));
    std::optional<uint64_t> First = parseSvdNumber(Range.First);
    if (!First)
      First = valueOfMacro(Range.First, PP);
    if (First)
      Regions.push_back(
          {*First, *First + Range.Bytes - 1, true, Range.Widths, &Row});
  }
}

static uint64_t maskOf(const TableBits &Bits, Preprocessor &PP) {
  if (Bits.Macro.empty())
    return Bits.Mask;
  std::optional<uint64_t> Value = valueOfMacro(Bits.Macro, PP);
  if (!Value || !Bits.IsPosition)
    return Value.value_or(0);
  return *Value < 64 ? uint64_t(1) << *Value : 0;
}

std::optional<RegisterTable::Entry> RegisterTable::search(StringRef Name,
                                                          bool IsUsers) {
  Entry Found{nullptr, IsUsers};
  SmallVector<RegisterTraits::Field> Fields;
  for (const TableRow &Row : IsUsers ? Users : BuiltIn) {
    // A general pattern adds nothing to a special one that comes before it.
    if (Row.Is == TableRow::Widths ||
        (Found.Row && Found.Row->Subject != Row.Subject) || !Row.names(Name))
      continue;
    if (Row.Is == TableRow::Plain)
      return Entry{&Row, IsUsers};
    for (const TableBits &Bits : cantFail(bitsOf(Row))) {
      // Headers have several names for some bits.
      uint64_t Mask = maskOf(Bits, PP) & ~Found.Traits.Writes.bits();
      Found.Traits.Writes[Row.Effect] |= Mask;
      if (Mask && !Bits.Name.empty())
        Fields.push_back({StringRef(Bits.Name).copy(Storage), Mask});
      if (Mask && !Found.Row)
        Found.Row = &Row;
    }
  }
  Found.Traits.Fields = ArrayRef(Fields).copy(Storage);
  return Found.Row ? std::optional(Found) : std::nullopt;
}

const RegisterTable::Entry *RegisterTable::find(StringRef Name) {
  auto [Slot, IsNew] = Known.try_emplace(Name);
  std::optional<Entry> &Found = Slot->second;
  if (IsNew)
    Found = search(Name, /*IsUsers=*/true);
  if (IsNew && !Found)
    Found = search(Name, /*IsUsers=*/false);
  return Found ? &*Found : nullptr;
}

} // namespace clang::embedded_align
