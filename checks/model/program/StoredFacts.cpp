// A compile asks for a few facts of thousands. So the keys are a sorted table
// of fixed width, and a fact or a unit's list of files is decoded when needed.

#include "checks/model/program/StoredFacts.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align {
namespace {

struct Row {
  llvm::support::ulittle64_t Of;
  llvm::support::ulittle32_t Start, Size;
};

/// A unit's path, and the rest of it.
using UnitBytes = std::tuple<StringRef, StringRef>;

class LoadedProgram : public OutsideFacts {
public:
  /// Null unless \p Database has facts, and is as it was.
  static std::shared_ptr<LoadedProgram> load(StringRef Database,
                                             const CacheFolder &Cache);

  /// Returns false if \p Source is not of this program.
  bool chooseUnit(StringRef Source);
  const Fact *find(Key Of) const override;
  bool isCurrent(uint8_t Position) const;

private:
  std::string Bytes;
  std::vector<StringRef> Files;
  std::vector<UnitBytes> Units;
  StringRef Table, Facts;
  std::vector<std::pair<Key, Key>> Renamed;

  mutable std::vector<std::optional<bool>> IsFileCurrent;
  mutable std::array<std::optional<bool>, UnitMask().size()> AreUnitsCurrent;
  mutable std::map<Key, Fact> Decoded;
};

} // namespace

static std::string keyFor(StringRef What, StringRef Path) {
  return toBytes(StringRef(EMBEDDED_ALIGN_FACTS_HASH), What, Path);
}

/// The databases that have a source in \p Folder, the last stored first.
static std::vector<std::string> databasesIn(StringRef Folder,
                                            const CacheFolder &Cache) {
  std::vector<std::string> Found;
  if (!fromBytes(Cache.load(keyFor("folder", Folder)).value_or(""), Found))
    Found.clear();
  return Found;
}

void storeFacts(const StoredProgram &Program, const CacheFolder &Cache) {
  std::vector<std::string> Files;
  Files.reserve(Program.Files.size());
  for (const FileVersion &File : Program.Files)
    Files.push_back(toBytes(File));
  std::vector<std::pair<StringRef, std::string>> Units;
  std::vector<std::string> Sources;
  for (const StoredUnit &U : Program.Units) {
    Units.emplace_back(U.Path, toBytes(U.Renamed, U.Read));
    Sources.push_back(U.Path);
  }
  std::string Table, Facts;
  for (const auto &[Of, Known] : Program.Facts) {
    Row Next;
    Next.Of = Of;
    Next.Start = Facts.size();
    Facts += toBytes(Known);
    Next.Size = Facts.size() - Next.Start;
    Table.append(reinterpret_cast<const char *>(&Next), sizeof Next);
  }
  const std::string &Database = Program.Database.Path;
  Cache.store(keyFor("program", Database),
              toBytes(Program.Database, Files, Units, Table, Facts));
  preferFacts(Database, Sources, Cache);
}

void preferFacts(const std::string &Database, ArrayRef<std::string> Sources,
                 const CacheFolder &Cache) {
  constexpr size_t MaxDatabases = 8;
  llvm::StringSet<> Folders;
  for (StringRef Source : Sources)
    Folders.insert(llvm::sys::path::parent_path(Source));
  for (StringRef Folder : Folders.keys()) {
    std::vector<std::string> Known = databasesIn(Folder, Cache);
    if (!Known.empty() && Known.front() == Database)
      continue;
    llvm::erase(Known, Database);
    Known.insert(Known.begin(), Database);
    Known.resize(std::min(Known.size(), MaxDatabases));
    Cache.store(keyFor("folder", Folder), toBytes(Known));
  }
}

std::shared_ptr<LoadedProgram> LoadedProgram::load(StringRef Database,
                                                   const CacheFolder &Cache) {
  auto Loaded = std::make_shared<LoadedProgram>();
  Loaded->Bytes = Cache.load(keyFor("program", Database)).value_or("");
  FileVersion Version;
  if (!fromBytes(Loaded->Bytes, Version, Loaded->Files, Loaded->Units,
                 Loaded->Table, Loaded->Facts) ||
      !Version.seemsCurrent())
    return nullptr;
  Loaded->IsFileCurrent.resize(Loaded->Files.size());
  return Loaded;
}

bool LoadedProgram::chooseUnit(StringRef Source) {
  auto Found = llvm::find_if(
      Units, [&](const UnitBytes &U) { return std::get<0>(U) == Source; });
  return Found != Units.end() && ByteReader(std::get<1>(*Found)).read(Renamed);
}

/// Whether no file has changed of the units that have this place in a mask.
bool LoadedProgram::isCurrent(uint8_t Position) const {
  auto IsAsRead = [&](unsigned Index) {
    if (Index >= Files.size())
      return false;
    std::optional<bool> &Known = IsFileCurrent[Index];
    if (FileVersion File; !Known)
      Known = fromBytes(Files[Index], File) && File.seemsCurrent();
    return *Known;
  };
  std::optional<bool> &Known = AreUnitsCurrent[Position];
  if (Known)
    return *Known;
  Known = true;
  for (size_t Index = Position; *Known && Index < Units.size();
       Index += AreUnitsCurrent.size()) {
    StoredUnit U;
    Known = fromBytes(std::get<1>(Units[Index]), U.Renamed, U.Read) &&
            llvm::all_of(U.Read, IsAsRead);
  }
  return *Known;
}

const Fact *LoadedProgram::find(Key Of) const {
  for (auto [Own, InProgram] : Renamed)
    if (withSlot(Own, slotOf(Of)) == Of)
      Of = withSlot(InProgram, slotOf(Of));
  ArrayRef Rows(reinterpret_cast<const Row *>(Table.data()),
                Table.size() / sizeof(Row));
  const Row *Found =
      llvm::partition_point(Rows, [&](const Row &R) { return R.Of < Of; });
  if (Found == Rows.end() || Found->Of != Of)
    return nullptr;
  auto [Known, IsNew] = Decoded.try_emplace(Of);
  StoredFact Stored;
  if (!IsNew || !fromBytes(Facts.substr(Found->Start, Found->Size), Stored))
    return &Known->second;
  auto Holds = [&](ArrayRef<uint8_t> Mask) {
    return llvm::all_of(Mask, [&](uint8_t At) { return isCurrent(At); });
  };
  if (Holds(Stored.Holds.second))
    Known->second.Holds = std::move(Stored.Holds.first);
  for (auto &[What, Mask] : Stored.Claims)
    if (Holds(Mask))
      Known->second.Claims.push_back(std::move(What));
  return &Known->second;
}

std::shared_ptr<const OutsideFacts> loadFacts(StringRef Source,
                                              const CacheFolder &Cache) {
  for (const std::string &Database :
       databasesIn(llvm::sys::path::parent_path(Source), Cache))
    if (auto Loaded = LoadedProgram::load(Database, Cache);
        Loaded && Loaded->chooseUnit(Source))
      return Loaded;
  return nullptr;
}

bool areFactsCurrent(StringRef Database, const CacheFolder &Cache) {
  auto Loaded = LoadedProgram::load(Database, Cache);
  return Loaded && llvm::all_of(llvm::seq(UnitMask().size()), [&](size_t At) {
           return Loaded->isCurrent(At);
         });
}

} // namespace clang::embedded_align
