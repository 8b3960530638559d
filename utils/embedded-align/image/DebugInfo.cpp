#include "utils/embedded-align/image/DebugInfo.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::DWARFDie;
using llvm::DWARFUnit;
namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr auto WholePath =
    llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;

DebugInfo::DebugInfo() = default;
DebugInfo::~DebugInfo() = default;

unsigned DebugInfo::positionOf(StringRef Path) {
  auto [Known, IsNew] = Positions.try_emplace(Path, Files.size());
  if (IsNew)
    Files.push_back(
        {canonicalPath(path::convert_to_slash(Path, path::Style::windows))});
  return Known->second;
}

unsigned DebugInfo::fileIn(DWARFUnit &Unit, uint64_t Index) {
  auto [Known, IsNew] = UnitFiles.try_emplace({&Unit, Index});
  if (!IsNew)
    return Known->second;
  std::string Path;
  const auto *Table = Context->getLineTableForUnit(&Unit);
  bool IsListed =
      Table && Table->getFileNameByIndex(Index, Unit.getCompilationDir(),
                                         WholePath, Path);
  Known->second = positionOf(Path);
  if (IsListed)
    if (const auto &Sum = Table->Prologue.getFileNameEntry(Index).Checksum;
        Table->Prologue.ContentTypes.HasMD5 && Sum.low())
      Files[Known->second].Checksum = Sum.digest().str();
  return Known->second;
}

void DebugInfo::readFunctions(DWARFUnit &Unit, const Image &Elf) {
  for (const llvm::DWARFDebugInfoEntry &Next : Unit.dies()) {
    DWARFDie Entry(&Unit, &Next);
    if (!Entry.isSubprogramDIE())
      continue;
    StringRef Name = Entry.getName(llvm::DINameKind::LinkageName);
    auto IsAtZero = [](const ImageSymbol *S) { return S->Address == 0; };
    for (const llvm::DWARFAddressRange &Range :
         expectedToOptional(Entry.getAddressRanges())
             .value_or(llvm::DWARFAddressRangesVector()))
      if (!Elf.codeAt(Range.LowPC).empty() &&
          (Range.LowPC > 1 || llvm::any_of(Elf.named(Name), IsAtZero)))
        Functions.push_back({Entry, Range.LowPC, Range.HighPC, Name,
                             positionOf(Entry.getDeclFile(WholePath)),
                             unsigned(Entry.getDeclLine())});
  }
}

void DebugInfo::readRows(DWARFUnit &Unit, ArrayRef<Function> Own,
                         const Image &Elf) {
  const auto *Table = Context->getLineTableForUnit(&Unit);
  if (!Table)
    return;
  bool StartsAtZero =
      llvm::any_of(Own, [](const Function &F) { return F.Begin == 0; });
  for (const auto &Sequence : Table->Sequences) {
    auto EndsIt = [&](const Function &F) { return F.End == Sequence.HighPC; };
    if (Elf.codeAt(Sequence.LowPC).empty() ||
        (Sequence.LowPC == 0 && !(StartsAtZero && llvm::any_of(Own, EndsIt))))
      continue;
    for (size_t I = Sequence.FirstRowIndex; I + 1 < Sequence.LastRowIndex;
         ++I) {
      const auto &Next = Table->Rows[I];
      Rows.push_back({Next.Address.Address, Table->Rows[I + 1].Address.Address,
                      fileIn(Unit, Next.File), Next.Line, Next.Column});
    }
  }
}

Expected<std::unique_ptr<DebugInfo>> DebugInfo::read(const Image &Elf) {
  std::unique_ptr<DebugInfo> Info(new DebugInfo);
  auto Note = [&Damage = Info->Damage](Error Bad) {
    if (std::string Message = toString(std::move(Bad)); Damage.empty())
      Damage = std::move(Message);
  };
  Info->Context = llvm::DWARFContext::create(
      Elf.object(), llvm::DWARFContext::ProcessDebugRelocations::Ignore,
      nullptr, "", Note, llvm::consumeError);
  for (const auto &Unit : Info->Context->compile_units()) {
    if (StringRef Name = Unit->getUnitDIE().getShortName(); !Name.empty()) {
      SmallString<128> Path(Name);
      if (!path::is_absolute(Name) &&
          !path::is_absolute(Name, path::Style::windows))
        path::append(Path = StringRef(Unit->getCompilationDir()), Name);
      unsigned Source = Info->positionOf(Path);
      Info->Files[Source].IsUnit = true;
    }
    size_t Earlier = Info->Functions.size();
    Info->readFunctions(*Unit, Elf);
    Info->readRows(*Unit, Info->functions().drop_front(Earlier), Elf);
    // `framesAt` needs the files that have only inlined calls.
    if (const auto *Table = Info->Context->getLineTableForUnit(Unit.get()))
      for (size_t Index = 0; Index <= Table->Prologue.FileNames.size(); ++Index)
        Info->fileIn(*Unit, Index);
  }
  if (!Info->Damage.empty())
    return makeError("its debug information is damaged: " + Info->Damage);
  Info->sortRows();
  return Info;
}

void DebugInfo::sortRows() {
  llvm::sort(Rows, [&](const Row &A, const Row &B) {
    if (A.File != B.File && pathOf(A.File) != pathOf(B.File))
      return pathOf(A.File) < pathOf(B.File);
    return std::tie(A.Line, A.Begin) < std::tie(B.Line, B.Begin);
  });
}

ArrayRef<DebugInfo::Row> DebugInfo::rowsOf(StringRef Path, unsigned First,
                                           unsigned Last) const {
  auto Before = [&](unsigned Line) {
    return llvm::partition_point(Rows,
                                 [&](const Row &R) {
                                   return std::pair(pathOf(R.File), R.Line) <
                                          std::pair(Path, Line);
                                 }) -
           Rows.begin();
  };
  size_t Start = Before(First);
  return ArrayRef(Rows).slice(Start, Before(std::max(First, Last) + 1) - Start);
}

/// The inlined call in \p Scope that holds \p Address, or an invalid entry.
static DWARFDie inlinedAt(DWARFDie Scope, uint64_t Address) {
  SmallVector<DWARFDie> Blocks = {Scope};
  while (!Blocks.empty())
    for (DWARFDie Child : Blocks.pop_back_val().children()) {
      if (Child.getTag() == llvm::dwarf::DW_TAG_lexical_block)
        Blocks.push_back(Child);
      else if (Child.getTag() == llvm::dwarf::DW_TAG_inlined_subroutine &&
               Child.addressRangeContainsAddress(Address))
        return Child;
    }
  return {};
}

std::vector<CodeFrame> DebugInfo::framesAt(uint64_t Address) const {
  auto Holds = [&](const auto &Range) {
    return Range.Begin <= Address && Address < Range.End;
  };
  std::vector<CodeFrame> Frames(1);
  auto Outermost = llvm::find_if(Functions, Holds);
  for (DWARFDie Scope = Outermost == Functions.end() ? DWARFDie()
                                                     : Outermost->Entry;
       Scope;) {
    Frames.back().Function = StringRef(Scope.getShortName());
    Scope = inlinedAt(Scope, Address);
    if (!Scope)
      break;
    uint32_t File, Discriminator;
    CodeFrame &Caller = Frames.back();
    Scope.getCallerFrame(File, Caller.Line, Caller.Column, Discriminator);
    if (auto Known = UnitFiles.find({Scope.getDwarfUnit(), File});
        Known != UnitFiles.end())
      Caller.File = pathOf(Known->second);
    Frames.emplace_back();
  }
  if (auto Own = llvm::find_if(Rows, Holds); Own != Rows.end()) {
    Frames.back().File = pathOf(Own->File);
    Frames.back().Line = Own->Line;
    Frames.back().Column = Own->Column;
  }
  std::reverse(Frames.begin(), Frames.end());
  return Frames;
}

bool DebugInfo::compiles(StringRef Path) const {
  return llvm::any_of(
      Files, [&](const SourceFile &F) { return F.IsUnit && F.Path == Path; });
}

bool DebugInfo::hasChanged(StringRef Path) const {
  return llvm::any_of(Files, [&](const SourceFile &F) {
    if (F.Checksum.empty() || F.Path != Path)
      return false;
    auto Now = llvm::sys::fs::md5_contents(Path);
    return Now && Now->digest() != F.Checksum;
  });
}

/// How many components \p A and \p B have in common at their ends.
static size_t commonEnd(StringRef A, StringRef B) {
  size_t Count = 0;
  for (auto I = path::rbegin(A), J = path::rbegin(B);
       I != path::rend(A) && J != path::rend(B) && I->equals_insensitive(*J);
       ++I, ++J)
    ++Count;
  return Count;
}

void DebugInfo::relocate(ArrayRef<StringRef> Local) {
  // A library's `memcpy.c` is not the project's if the image has that too.
  llvm::StringMap<size_t> Closest;
  std::vector<std::pair<StringRef, size_t>> Choices;
  for (const SourceFile &F : Files) {
    auto &[Best, Length] = Choices.emplace_back();
    if (llvm::sys::fs::exists(F.Path)) {
      Closest[F.Path] = SIZE_MAX;
      continue;
    }
    for (StringRef Path : Local)
      if (size_t Common = commonEnd(F.Path, Path); Common >= Length) {
        Best = Common > Length ? Path : "";
        Length = Common;
      }
    Closest[Best] = std::max(Closest[Best], Length);
  }
  for (auto [F, Choice] : llvm::zip_equal(Files, Choices))
    if (!Choice.first.empty() && Closest[Choice.first] == Choice.second)
      F.Path = Choice.first;
  sortRows();
}

} // namespace clang::embedded_align::tool
