#include "utils/embedded-align/cache/Entry.h"
#include "checks/support/Bytes.h"

namespace clang::embedded_align::tool {

static auto fieldsOf(Place &P) {
  return std::tie(P.File, P.Line, P.Column, P.Character, P.Source, P.FirstLine);
}
static auto fieldsOf(Edit &E) {
  return std::tie(E.Begin, E.End, E.Offset, E.Length, E.Text, E.FileHash);
}
static auto fieldsOf(StoredNote &N) {
  return std::tie(N.Where, N.Message, N.Fix);
}
static auto fieldsOf(StoredRemedy &R) {
  return std::tie(R.Where, R.Action, R.Amount);
}
static auto fieldsOf(StoredFinding &F) {
  return std::tie(F.Check, F.Where, F.Is, F.Message, F.Notes, F.Fix,
                  F.Fingerprint, F.HeldBackAccesses, F.Does, F.IsConcrete,
                  F.Remedies);
}
static auto fieldsOf(Failure &F) {
  return std::tie(F.File, F.Reason, F.IsPartial);
}
static auto fieldsOf(FileFindings &F) {
  return std::tie(F.Findings, F.UsedSavedHeaders, F.Omitted, F.Shard, F.Inputs);
}
static auto fieldsOf(UnitResult &U) {
  return std::tie(U.Findings, U.Omitted, U.Problem);
}

static_assert(ListsAllFields<UnitResult> && ListsAllFields<Place> &&
                  ListsAllFields<Edit> && ListsAllFields<StoredNote> &&
                  ListsAllFields<StoredRemedy> &&
                  ListsAllFields<StoredFinding> && ListsAllFields<Failure> &&
                  ListsAllFields<FileFindings> && ListsAllFields<Dependencies>,
              "a new field must be added to its fieldsOf");

std::string CacheEntry::encode() const {
  return toBytes(FactsDigest, Problem, Result);
}

std::optional<CacheEntry> CacheEntry::decode(StringRef Bytes) {
  CacheEntry Entry;
  if (!fromBytes(Bytes, Entry.FactsDigest, Entry.Problem, Entry.Result))
    return std::nullopt;
  return Entry;
}

std::string RunEntry::encode() const {
  return toBytes(Inputs, Units, Rejudged);
}

std::optional<RunEntry> RunEntry::decode(StringRef Bytes) {
  RunEntry Entry;
  if (!fromBytes(Bytes, Entry.Inputs, Entry.Units, Entry.Rejudged))
    return std::nullopt;
  return Entry;
}

} // namespace clang::embedded_align::tool
