#include "utils/embedded-align/check/Baseline.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr size_t FingerprintDigits = 16;

static bool fromJSON(const json::Value &Value, Baseline::Accepted &Out,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Is;
  if (!Fields || !Fields.map("fingerprint", Out.Fingerprint) ||
      !Fields.map("file", Out.File) || !Fields.map("certainty", Is) ||
      !Fields.mapOptional("check", Out.Check) ||
      !Fields.mapOptional("code", Out.Code))
    return false;
  Out.Fingerprint = StringRef(Out.Fingerprint).lower();
  if (Out.Fingerprint.size() != FingerprintDigits ||
      !llvm::all_of(Out.Fingerprint, llvm::isHexDigit)) {
    Where.field("fingerprint").report("expected 16 hexadecimal digits");
    return false;
  }
  for (Certainty Choice :
       {Certainty::Possible, Certainty::Certain, Certainty::Assumed})
    if (certaintyName(Choice).equals_insensitive(Is)) {
      Out.Is = Choice;
      return true;
    }
  Where.field("certainty")
      .report("expected \"assumed\", \"possible\" or \"certain\"");
  return false;
}

Expected<Baseline> Baseline::parse(StringRef Text) {
  Expected<json::Value> Document = parseVersioned(Text);
  if (!Document)
    return Document.takeError();
  Baseline Result;
  json::Path::Root Root;
  if (!json::ObjectMapper(*Document, Root).map("accepted", Result.Entries))
    return Root.getError();
  return Result;
}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Buffer = readFile(Path);
  if (!Buffer)
    return Buffer.takeError();
  Expected<Baseline> Result = parse((*Buffer)->getBuffer());
  if (!Result)
    return badFile(Path, "a baseline", Result.takeError());
  return Result;
}

static json::Value entryFor(const Baseline::Accepted *Entry) {
  return json::Object{{"file", jsonText(Entry->File)},
                      {"check", Entry->Check},
                      {"code", jsonText(Entry->Code)},
                      {"certainty", certaintyName(Entry->Is)},
                      {"fingerprint", Entry->Fingerprint}};
}

std::string Baseline::serialize() const {
  // In an order that moving code does not change, for the sake of diffs.
  auto Sorted = llvm::to_vector(llvm::make_pointer_range(Entries));
  llvm::sort(Sorted, [](const Accepted *A, const Accepted *B) {
    return std::tie(A->File, A->Fingerprint, A->Is) <
           std::tie(B->File, B->Fingerprint, B->Is);
  });
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  printJson(OS, [&](json::OStream &Out) {
    Out.object([&] {
      printEach(Out, "accepted", Sorted, entryFor);
      Out.attribute("version", FormatVersion);
    });
  });
  return Text;
}

namespace {

/// Finds among some files the one that an entry's path means.
class PathIndex {
public:
  PathIndex(ArrayRef<Baseline::Accepted> Entries, const Checkout &Here)
      : Entries(Entries), Here(Here) {}

  void add(StringRef File) { ByName[path::filename(File)].insert(File); }

  /// Nothing if it means none of them.
  StringRef find(StringRef Name) {
    auto [Slot, IsNew] = Found.try_emplace(Name);
    if (!IsNew)
      return Slot->second;
    // Of files that fit alike, "main.c" is for the one nearest the top.
    size_t Best = 0;
    for (StringRef File : ByName[path::filename(Name)])
      if (size_t Fit = fit(Name, File);
          Fit > Best || (Fit == Best && File.size() < Slot->second.size())) {
        Best = Fit;
        Slot->second = File;
      }
    return Slot->second;
  }

private:
  /// In "b/uart.c", "b" may be an old name of the project's top folder, but not
  /// if another entry starts from that top.
  size_t fit(StringRef Name, StringRef File) {
    size_t Fit = Here.fit(Name, File);
    if (!Fit || Fit == Name.size() || path::is_absolute(Name))
      return Fit;
    StringRef Top = File.drop_back(Fit);
    auto [Slot, IsNew] = IsStart.try_emplace(Top);
    if (IsNew)
      Slot->second = llvm::any_of(Entries, [&](const auto &Entry) {
        return llvm::sys::fs::exists(Top + Entry.File);
      });
    return Slot->second ? 0 : Fit;
  }

  ArrayRef<Baseline::Accepted> Entries;
  const Checkout &Here;
  llvm::StringMap<bool> IsStart;
  llvm::StringMap<std::set<StringRef>> ByName;
  llvm::StringMap<StringRef> Found;
};

} // namespace

/// Gives each of \p Entries at most one of \p Findings, or else null. With
/// \p HoldsLevel, accepting a possible fault does not accept its becoming
/// certain.
static std::vector<const StoredFinding *>
match(ArrayRef<Baseline::Accepted> Entries, ArrayRef<StoredFinding> Findings,
      const Checkout &Here, bool HoldsLevel) {
  PathIndex Files(Entries, Here);
  std::multimap<std::tuple<StringRef, StringRef, Certainty>,
                const StoredFinding *>
      Open;
  // Of equal findings, the first in the file is accepted first.
  for (const StoredFinding &F : llvm::reverse(Findings)) {
    Files.add(F.Where.File);
    Open.emplace(
        std::tuple(StringRef(F.Fingerprint), StringRef(F.Where.File), F.Is),
        &F);
  }
  std::vector<const StoredFinding *> Matches;
  for (const Baseline::Accepted &Entry : Entries) {
    // An entry takes the most certain finding that it may.
    StringRef File = Files.find(Entry.File);
    auto After = Open.upper_bound(
        {Entry.Fingerprint, File, HoldsLevel ? Entry.Is : Certainty::Certain});
    const StoredFinding *Best =
        After == Open.begin() ? nullptr : std::prev(After)->second;
    if (Best && Best->Fingerprint == Entry.Fingerprint &&
        Best->Where.File == File)
      Open.erase(std::prev(After));
    else
      Best = nullptr;
    Matches.push_back(Best);
  }
  return Matches;
}

void Baseline::forget(const Coverage &Covered, const Checkout &Here) {
  std::vector<Accepted> Old = std::exchange(Entries, {});
  PathIndex Known(Old, Here);
  for (StringRef File :
       llvm::concat<const std::string>(Here.Sources, Covered.Read))
    Known.add(File);
  for (const Accepted &Entry : Old) {
    StringRef File = Known.find(Entry.File);
    if (Covered.HasCheck(Entry.Check) &&
        (File.empty() ? Covered.HasGoneFiles && !Here.has(Entry.File)
                      : Covered.Files.contains(File)))
      continue;
    Entries.push_back(Entry);
    // It may have been written from another folder than the new ones are.
    if (!File.empty())
      Entries.back().File = Here.nameOf(File);
  }
}

void Baseline::add(ArrayRef<StoredFinding> Findings, const Checkout &Here) {
  std::vector<Accepted> Old = std::exchange(Entries, {});
  for (auto [Entry, Match] :
       llvm::zip(Old, match(Old, Findings, Here, /*HoldsLevel=*/false)))
    if (!Match)
      Entries.push_back(std::move(Entry));
  llvm::StringMap<std::string> Names;
  for (const StoredFinding &F : Findings) {
    std::string &Name = Names[F.Where.File];
    if (Name.empty())
      Name = Here.nameOf(F.Where.File);
    Entries.push_back({F.Fingerprint, Name, F.Is, F.Check,
                       F.Where.sourceLine().trim().str()});
  }
}

size_t Baseline::removeAccepted(std::vector<StoredFinding> &Findings,
                                const Checkout &Here) const {
  llvm::DenseSet<const StoredFinding *> Claimed;
  for (const StoredFinding *F :
       match(Entries, Findings, Here, /*HoldsLevel=*/true))
    if (F)
      Claimed.insert(F);
  llvm::erase_if(Findings,
                 [&](const StoredFinding &F) { return Claimed.contains(&F); });
  return Claimed.size();
}

} // namespace clang::embedded_align::tool
