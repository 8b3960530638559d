#include "utils/embedded-align/size/Diff.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/BinaryFormat/Magic.h"

namespace clang::embedded_align::tool {

static bool fromJSON(const json::Value &Value, SizedSymbol &Out,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  int64_t Size;
  if (!Fields || !Fields.map("name", Out.Name) || !Fields.map("size", Size))
    return false;
  if (!llvm::isUInt<32>(Size)) {
    Where.field("size").report("expected a size from 0 to 4 GiB");
    return false;
  }
  Out.Size = Size;
  Out.IsFunction = true;
  return true;
}

Expected<std::vector<SizedSymbol>> parseSavedReport(StringRef Text) {
  Expected<json::Value> Document = parseVersioned(Text);
  if (!Document)
    return Document.takeError();
  // A function that was not measured would pass for one that is gone.
  if (const json::Array *Failed =
          Document->getAsObject()->getArray("failed_files");
      Failed && !Failed->empty())
    return makeError("it lacks the functions of its \"failed_files\"");
  std::vector<SizedSymbol> Functions;
  json::Path::Root Root;
  if (!json::ObjectMapper(*Document, Root).map("functions", Functions))
    return Root.getError();
  return Functions;
}

namespace {
struct MeasuredBuild {
  std::vector<SizedSymbol> Symbols;
  /// A saved report lists only functions.
  bool HasData;
};
} // namespace

static Expected<MeasuredBuild> readBuild(StringRef Path) {
  auto Buffer = readFile(Path);
  if (!Buffer)
    return Buffer.takeError();
  StringRef Bytes = (*Buffer)->getBuffer();
  llvm::file_magic Magic = llvm::identify_magic(Bytes);
  bool IsBinary = Bytes.starts_with(llvm::ELF::ElfMagic) ||
                  Magic == llvm::file_magic::archive ||
                  Magic == llvm::file_magic::bitcode;
  auto Symbols = IsBinary ? readSymbols(**Buffer) : parseSavedReport(Bytes);
  if (!Symbols)
    return badFile(Path,
                   IsBinary
                       ? "a usable ELF file"
                       : "an ELF file, nor a report of 'size --format=json'",
                   Symbols.takeError());
  return MeasuredBuild{std::move(*Symbols), IsBinary};
}

/// Compilers number their copies and parts of a function (`f.constprop.0`,
/// `f.cold`) and their static variables (`buffer.3`, `count.lto_priv.0`) anew
/// in each build.
static StringRef sourceName(const SizedSymbol &Symbol) {
  StringRef Name = Symbol.Name;
  if (Symbol.IsFunction)
    return Name.take_front(Name.find('.', 1));
  Name = Name.split(".lto_priv.").first;
  auto [Stem, Number] = Name.rsplit('.');
  return !Stem.empty() && llvm::all_of(Number, llvm::isDigit) ? Stem : Name;
}

static SizeChanges compare(const MeasuredBuild &Old, const MeasuredBuild &New,
                           bool Functions) {
  std::map<StringRef, SizeChange> ByName;
  SizeChanges Result;
  for (auto [Side, Size] : {std::pair(&Old, &SizeChange::Before),
                            std::pair(&New, &SizeChange::After)})
    for (const SizedSymbol &Symbol : Side->Symbols)
      if (Symbol.IsFunction == Functions) {
        ByName[sourceName(Symbol)].*Size += Symbol.Size;
        Result.Total.*Size += Symbol.Size;
      }
  for (const auto &[Name, Sizes] : ByName)
    if (Sizes.change())
      Result.Symbols.push_back({Name.str(), Sizes.Before, Sizes.After});
  llvm::stable_sort(Result.Symbols,
                    [](const SizeChange &A, const SizeChange &B) {
                      return llvm::AbsoluteDifference(A.Before, A.After) >
                             llvm::AbsoluteDifference(B.Before, B.After);
                    });
  return Result;
}

Expected<SizeDiff> diffBuilds(StringRef OldPath, StringRef NewPath) {
  Expected<MeasuredBuild> Old = readBuild(OldPath);
  if (!Old)
    return Old.takeError();
  Expected<MeasuredBuild> New = readBuild(NewPath);
  if (!New)
    return New.takeError();
  // Only a linked program has it, so it is compared only with another's.
  auto IsGap = [](const SizedSymbol &S) { return S.Name == BetweenFunctions; };
  if (llvm::none_of(Old->Symbols, IsGap) || llvm::none_of(New->Symbols, IsGap))
    for (MeasuredBuild *Side : {&*Old, &*New})
      llvm::erase_if(Side->Symbols, IsGap);
  SizeDiff Diff{compare(*Old, *New, /*Functions=*/true), {}};
  if (Old->HasData && New->HasData)
    Diff.Data = compare(*Old, *New, /*Functions=*/false);
  return Diff;
}

} // namespace clang::embedded_align::tool
