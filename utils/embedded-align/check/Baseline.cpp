#include "utils/embedded-align/check/Baseline.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include <array>

namespace clang::embedded_align::tool {

constexpr size_t FingerprintDigits = 16;

static bool fromJSON(const json::Value &Value, Baseline::Accepted &Out,
                     json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Is;
  if (!Fields || !Fields.map("fingerprint", Out.Fingerprint) ||
      !Fields.map("file", Out.File) || !Fields.map("certainty", Is))
    return false;
  Out.Fingerprint = StringRef(Out.Fingerprint).lower();
  if (Out.Fingerprint.size() != FingerprintDigits ||
      !llvm::all_of(Out.Fingerprint, llvm::isHexDigit)) {
    Where.field("fingerprint").report("expected 16 hexadecimal digits");
    return false;
  }
  for (Certainty Choice : {Certainty::Possible, Certainty::Certain})
    if (certaintyName(Choice).equals_insensitive(Is)) {
      Out.Is = Choice;
      return true;
    }
  Where.field("certainty").report("expected \"possible\" or \"certain\"");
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

static json::Value entryFor(const StoredFinding *F) {
  return json::Object{{"file", jsonText(displayPath(F->Where.File))},
                      {"check", F->Check},
                      {"code", jsonText(F->Where.sourceLine().trim())},
                      {"certainty", certaintyName(F->Is)},
                      {"fingerprint", F->Fingerprint}};
}

std::string Baseline::serialize(ArrayRef<StoredFinding> Findings) {
  // In an order that moving code does not change, for the sake of diffs.
  auto Sorted = llvm::to_vector(llvm::make_pointer_range(Findings));
  llvm::sort(Sorted, [](const StoredFinding *A, const StoredFinding *B) {
    return std::tie(A->Where.File, A->Fingerprint, A->Is) <
           std::tie(B->Where.File, B->Fingerprint, B->Is);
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

/// \p Path without its first component.
static StringRef shorterTail(StringRef Path) { return Path.split('/').second; }

namespace {

/// Findings by their fingerprint and by each tail of their path, since the
/// checkout may be anywhere.
class FindingIndex {
public:
  explicit FindingIndex(ArrayRef<StoredFinding> Findings) {
    // Of files that end alike, "main.c" is for the one nearest the top.
    auto Sorted = llvm::to_vector(llvm::make_pointer_range(Findings));
    llvm::stable_sort(Sorted, [](const auto *A, const auto *B) {
      return A->Where.File.size() < B->Where.File.size();
    });
    for (const StoredFinding *F : llvm::reverse(Sorted))
      for (StringRef Tail = F->Where.File; !Tail.empty();
           Tail = shorterTail(Tail))
        Stacks[{F->Fingerprint, Tail}][F->Is == Certainty::Certain].push_back(
            F);
  }

  /// The longest tail of \p Entry's path that a finding shares, if any.
  StringRef bestTail(const Baseline::Accepted &Entry) const {
    StringRef Tail = Entry.File;
    while (!Tail.empty() && !Stacks.contains({Entry.Fingerprint, Tail}))
      Tail = shorterTail(Tail);
    return Tail;
  }

  /// Accepting a possible fault does not accept its becoming certain.
  void claim(const Baseline::Accepted &Entry, StringRef Tail) {
    auto &[Possible, Certain] = Stacks[{Entry.Fingerprint, Tail}];
    if (Entry.Is != Certainty::Certain || !claimFrom(Certain))
      claimFrom(Possible);
  }

  llvm::DenseSet<const StoredFinding *> Claimed;

private:
  using Stack = SmallVector<const StoredFinding *, 1>;

  bool claimFrom(Stack &Candidates) {
    while (!Candidates.empty())
      if (Claimed.insert(Candidates.pop_back_val()).second)
        return true;
    return false;
  }

  llvm::DenseMap<std::pair<StringRef, StringRef>, std::array<Stack, 2>> Stacks;
};

} // namespace

size_t Baseline::removeAccepted(std::vector<StoredFinding> &Findings) const {
  if (Entries.empty())
    return 0;
  FindingIndex Index(Findings);
  std::vector<std::pair<StringRef, const Accepted *>> Claims;
  Claims.reserve(Entries.size());
  for (const Accepted &Entry : Entries)
    Claims.emplace_back(Index.bestTail(Entry), &Entry);
  // The entries that fit the fewest findings choose first.
  llvm::stable_sort(Claims, [](const auto &A, const auto &B) {
    return std::pair(B.first.size(), A.second->Is) <
           std::pair(A.first.size(), B.second->Is);
  });
  for (auto [Tail, Entry] : Claims)
    Index.claim(*Entry, Tail);
  llvm::erase_if(Findings, [&](const StoredFinding &F) {
    return Index.Claimed.contains(&F);
  });
  return Index.Claimed.size();
}

} // namespace clang::embedded_align::tool
