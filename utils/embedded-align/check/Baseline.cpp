#include "utils/embedded-align/check/Baseline.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <map>

namespace path = llvm::sys::path;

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

std::string Baseline::serialize(ArrayRef<StoredFinding> Findings) {
  // In an order that moving code does not change, for the sake of diffs.
  auto Sorted = llvm::to_vector(llvm::make_pointer_range(Findings));
  llvm::sort(Sorted, [](const StoredFinding *A, const StoredFinding *B) {
    return std::tie(A->Where.File, A->Fingerprint, A->Is) <
           std::tie(B->Where.File, B->Fingerprint, B->Is);
  });
  json::Array Accepted;
  for (const StoredFinding *F : Sorted)
    Accepted.push_back(
        json::Object{{"file", jsonText(displayPath(F->Where.File))},
                     {"check", F->Check},
                     {"code", jsonText(F->Where.sourceLine().trim())},
                     {"certainty", certaintyName(F->Is)},
                     {"fingerprint", F->Fingerprint}});
  return printJson(json::Object{{"version", FormatVersion},
                                {"accepted", std::move(Accepted)}});
}

/// How many components two paths share at their ends.
static size_t sharedTail(StringRef A, StringRef B) {
  auto First = path::rbegin(A);
  return std::distance(
      First, std::mismatch(First, path::rend(A), path::rbegin(B), path::rend(B))
                 .first);
}

size_t Baseline::removeAccepted(std::vector<StoredFinding> &Findings) const {
  // For each fingerprint and file, the findings that no entry has claimed.
  using Unclaimed = std::vector<StoredFinding *>;
  llvm::StringMap<std::map<StringRef, Unclaimed>> Open;
  for (StoredFinding &F : llvm::reverse(Findings))
    Open[F.Fingerprint][F.Where.File].push_back(&F);

  // The checkout may be anywhere, so among files of one name an entry is for
  // the one whose path ends most like its own. Accepting a possible fault does
  // not accept its becoming certain.
  llvm::DenseSet<const StoredFinding *> Claimed;
  for (Certainty Is : {Certainty::Possible, Certainty::Certain})
    for (const Accepted &Entry : Entries) {
      auto Files = Open.find(Entry.Fingerprint);
      if (Entry.Is != Is || Files == Open.end())
        continue;
      Unclaimed &Candidates =
          llvm::max_element(Files->second, [&](const auto &A, const auto &B) {
            return sharedTail(A.first, Entry.File) <
                   sharedTail(B.first, Entry.File);
          })->second;
      auto Match =
          llvm::find_if(llvm::reverse(Candidates),
                        [&](const StoredFinding *F) { return F->Is <= Is; });
      if (Match == Candidates.rend())
        continue;
      Claimed.insert(*Match);
      Candidates.erase(std::next(Match).base());
    }
  llvm::erase_if(Findings,
                 [&](const StoredFinding &F) { return Claimed.contains(&F); });
  return Claimed.size();
}

} // namespace clang::embedded_align::tool
