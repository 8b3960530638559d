// Writes a report as SARIF 2.1.0. Clang's SarifDocumentWriter is not used: it
// needs a live source manager, and has no fixes or fingerprints.

#include "utils/embedded-align/report/Annotations.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace clang::embedded_align::tool {

constexpr StringRef SourceRoot = "SRCROOT";

static std::string uriPath(StringRef Path) {
  std::string Result;
  for (char C : Path)
    Result += llvm::isAlnum(C) || StringRef("-._~/").contains(C)
                  ? std::string(1, C)
                  : "%" + llvm::toHex(StringRef(&C, 1));
  return Result;
}

static json::Object artifact(StringRef File) {
  std::string Path = displayPath(File);
  if (Path == File)
    return json::Object{{"uri", "file://" + uriPath(Path)}};
  return json::Object{{"uri", uriPath(Path)}, {"uriBaseId", SourceRoot}};
}

/// Braces stand for arguments (section 3.11.5), and `[text](target)` is a link
/// (3.11.6).
static json::Object message(StringRef Text) {
  bool MayLink = Text.contains("](");
  std::string Plain;
  for (char C : Text) {
    if (C == '{' || C == '}')
      Plain += C;
    else if (MayLink && StringRef("[]\\").contains(C))
      Plain += '\\';
    Plain += C;
  }
  return json::Object{{"text", jsonText(Plain)}};
}

static json::Object region(const Place &Begin) {
  json::Object Region{{"startLine", Begin.Line}};
  if (Begin.Character)
    Region["startColumn"] = Begin.Character;
  return Region;
}

static json::Object location(const Place &Where) {
  json::Object Physical{{"artifactLocation", artifact(Where.File)}};
  if (Where.Line)
    Physical["region"] = region(Where);
  return json::Object{{"physicalLocation", std::move(Physical)}};
}

static json::Object fix(ArrayRef<Edit> Edits) {
  llvm::MapVector<StringRef, json::Array> ByFile;
  for (const Edit &Change : Edits) {
    json::Object Deleted = region(Change.Begin);
    Deleted["endLine"] = Change.End.Line;
    Deleted["endColumn"] = Change.End.Character;
    ByFile[Change.Begin.File].push_back(json::Object{
        {"deletedRegion", std::move(Deleted)},
        {"insertedContent", json::Object{{"text", jsonText(Change.Text)}}}});
  }
  json::Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(json::Object{{"artifactLocation", artifact(File)},
                                   {"replacements", std::move(Replacements)}});
  return json::Object{{"artifactChanges", std::move(Changes)}};
}

/// \p Occurrence tells apart findings whose fingerprints are equal.
static void addFinding(const StoredFinding &F, unsigned Occurrence,
                       json::Object &Result) {
  json::Array Notes;
  for (const StoredNote &N : F.Notes) {
    json::Object Related = location(N.Where);
    Related["id"] = Notes.size();
    Related["message"] = message(N.Message);
    Notes.push_back(std::move(Related));
  }
  Result["relatedLocations"] = std::move(Notes);
  Result["partialFingerprints"] = json::Object{
      {"embeddedAlign/v1", F.Fingerprint + ":" + llvm::utostr(Occurrence)}};
  Result["properties"] = json::Object{{"certainty", certaintyName(F.Is)}};
  if (!F.Fix.empty())
    Result["fixes"] = json::Array{fix(F.Fix)};
}

static json::Object invocation(const Report &R) {
  json::Array Notifications;
  for (const Failure &F : R.Failures)
    Notifications.push_back(
        json::Object{{"level", "error"},
                     {"message", message("not analysed: " + F.Reason)},
                     {"locations", json::Array{location({F.File})}}});
  return json::Object{{"executionSuccessful", R.Failures.empty()},
                      {"toolExecutionNotifications", std::move(Notifications)}};
}

void writeSarif(const Report &R, raw_ostream &OS) {
  static constexpr StringRef Levels[] = {"note", "warning", "error"};
  json::Array Rules, Results;
  llvm::StringMap<size_t> RuleIndices;
  llvm::StringMap<unsigned> Occurrences;
  for (const Annotation &A : annotationsOf(R)) {
    auto [Rule, IsNew] = RuleIndices.try_emplace(A.Rule, Rules.size());
    if (IsNew)
      Rules.push_back(json::Object{{"id", A.Rule}});
    json::Object Result{{"ruleId", A.Rule},
                        {"ruleIndex", Rule->second},
                        {"level", Levels[A.Is]},
                        {"message", message(A.Message)}};
    if (!A.Where.File.empty())
      Result["locations"] = json::Array{location(A.Where)};
    if (A.Finding)
      addFinding(*A.Finding, ++Occurrences[A.Finding->Fingerprint], Result);
    Results.push_back(std::move(Result));
  }

  std::string Root = uriPath(StringRef(canonicalPath(".")).rtrim('/'));
  json::Object Driver{{"name", "embedded-align"},
                      {"version", EMBEDDED_ALIGN_VERSION},
                      {"rules", std::move(Rules)}};
  json::Object Run{
      {"tool", json::Object{{"driver", std::move(Driver)}}},
      {"originalUriBaseIds",
       json::Object{
           {SourceRoot, json::Object{{"uri", "file://" + Root + "/"}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations", json::Array{invocation(R)}},
      {"results", std::move(Results)}};
  OS << printJson(json::Object{
      {"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                  "schemas/sarif-schema-2.1.0.json"},
      {"version", "2.1.0"},
      {"runs", json::Array{std::move(Run)}}});
}

} // namespace clang::embedded_align::tool
