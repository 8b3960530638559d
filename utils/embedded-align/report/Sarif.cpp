// Writes a report as SARIF 2.1.0. Clang's SarifDocumentWriter is not used: it
// needs a live source manager, and has no fixes or fingerprints.

#include "checks/registry/Catalogue.h"
#include "utils/embedded-align/report/Annotations.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace clang::embedded_align::tool {

constexpr StringRef Schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json";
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
static std::string literal(StringRef Text) {
  bool MayLink = Text.contains("](");
  std::string Plain;
  for (char C : Text) {
    if (C == '{' || C == '}')
      Plain += C;
    else if (MayLink && StringRef("[]\\").contains(C))
      Plain += '\\';
    Plain += C;
  }
  return Plain;
}

static json::Object message(StringRef Markup) {
  return json::Object{{"text", jsonText(Markup)}};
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

static json::Object deletedRegion(const Edit &Change) {
  if (!Change.Begin.Character || !Change.End.Character)
    return json::Object{{"byteOffset", Change.Offset},
                        {"byteLength", Change.Length}};
  json::Object Region = region(Change.Begin);
  Region["endLine"] = Change.End.Line;
  Region["endColumn"] = Change.End.Character;
  return Region;
}

static json::Object fix(ArrayRef<Edit> Edits) {
  llvm::MapVector<StringRef, json::Array> ByFile;
  for (const Edit &Change : Edits)
    ByFile[Change.Begin.File].push_back(json::Object{
        {"deletedRegion", deletedRegion(Change)},
        {"insertedContent", json::Object{{"text", jsonText(Change.Text)}}}});
  json::Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(json::Object{{"artifactLocation", artifact(File)},
                                   {"replacements", std::move(Replacements)}});
  return json::Object{{"artifactChanges", std::move(Changes)}};
}

/// The automatic fix comes first. One from a note is described by its
/// condition.
static json::Array fixesOf(const StoredFinding &F) {
  json::Array Fixes;
  if (!F.Fix.empty())
    Fixes.push_back(fix(F.Fix));
  for (const StoredNote &N : F.Notes)
    if (!N.Fix.empty()) {
      json::Object Offered = fix(N.Fix);
      Offered["description"] = message(literal(N.Message));
      Offered["properties"] = json::Object{{"automatic", false}};
      Fixes.push_back(std::move(Offered));
    }
  return Fixes;
}

/// \p Occurrence tells apart findings whose fingerprints are equal.
static void addFinding(const Annotation &A, unsigned Occurrence,
                       json::Object &Result) {
  const StoredFinding &F = *A.Finding;
  json::Array Notes;
  // GitHub shows a related location only if the message links to it.
  std::string Text = literal(F.Message) + "\nTo fix: " + literal(A.Remedy);
  for (const StoredNote &N : F.Notes) {
    json::Object Related = location(N.Where);
    size_t Id = Notes.size() + 1;
    Related["id"] = Id;
    Related["message"] = message(literal(N.Message));
    Text += "\n[note](" + llvm::utostr(Id) + "): " + literal(N.Message);
    Notes.push_back(std::move(Related));
  }
  Result["message"] = message(Text);
  Result["relatedLocations"] = std::move(Notes);
  Result["partialFingerprints"] = json::Object{
      {"embeddedAlign/v1", F.Fingerprint + ":" + llvm::utostr(Occurrence)}};
  Result["properties"] = json::Object{{"certainty", certaintyName(F.Is)},
                                      {"harm", harmName(F.Does)},
                                      {"remedy", jsonText(A.Remedy)},
                                      {"cause", A.Rank}};
  if (json::Array Fixes = fixesOf(F); !Fixes.empty())
    Result["fixes"] = std::move(Fixes);
}

static json::Object workingFolder() {
  std::string Path = uriPath(StringRef(canonicalPath(".")).rtrim('/'));
  return json::Object{{"uri", "file://" + Path + "/"}};
}

/// GitHub wants a location on each result, so a total is told here.
static json::Object invocation(const Report &R, ArrayRef<Annotation> All) {
  json::Array Notifications;
  for (const Failure &F : R.Failures)
    Notifications.push_back(
        json::Object{{"level", "error"},
                     {"message", message("not analysed: " + literal(F.Reason))},
                     {"locations", json::Array{location({F.File})}}});
  for (const Annotation &A : All)
    if (A.Where.File.empty())
      Notifications.push_back(json::Object{
          {"level", "note"}, {"message", message(literal(A.Message))}});
  return json::Object{{"executionSuccessful", R.Failures.empty()},
                      {"workingDirectory", workingFolder()},
                      {"toolExecutionNotifications", std::move(Notifications)}};
}

static json::Object result(const Annotation &A,
                           llvm::StringMap<unsigned> &Occurrences) {
  static constexpr StringRef Levels[] = {"note", "warning", "error"};
  json::Object Result{{"ruleId", A.Rule},
                      {"level", Levels[A.Is]},
                      {"locations", json::Array{location(A.Where)}}};
  if (A.Finding)
    addFinding(A, ++Occurrences[A.Finding->Fingerprint], Result);
  else
    Result["message"] = message(literal(A.Message));
  return Result;
}

/// The results of the other subcommands.
constexpr ResultKind Measurements[] = {
    {"embedded-align-layout",
     "A struct that another order of members makes smaller.",
     "Each instance holds padding that it does not need.",
     "Reorder the members, unless something outside the program fixes their "
     "offsets."},
    {"embedded-align-size",
     "A function whose size depends on packing or on position independence.",
     "A split or indirect access takes more instructions than a plain one.",
     "Compare the cost with what the packing or the flag gains."},
    {"embedded-align-diff", "A change in size between two builds.",
     "Code that grows takes more of the device's memory.",
     "Start with the functions that grew most."},
};

static json::Object rule(const ResultKind &Kind) {
  return json::Object{{"id", Kind.Name},
                      {"shortDescription", message(Kind.Summary)},
                      {"fullDescription",
                       message((Kind.Summary + " " + Kind.Consequence).str())},
                      {"help", message(Kind.Help)}};
}

static json::Object driver() {
  json::Array Rules;
  for (const CatalogueEntry &Check : catalogue())
    Rules.push_back(rule(Check.Finds));
  for (const ResultKind &Kind : Measurements)
    Rules.push_back(rule(Kind));
  return json::Object{{"name", "embedded-align"},
                      {"version", EMBEDDED_ALIGN_VERSION},
                      {"rules", std::move(Rules)}};
}

static void addRun(const Report &R, json::OStream &Run) {
  std::vector<Annotation> All = annotationsOf(R);
  Run.attribute("tool", json::Object{{"driver", driver()}});
  Run.attribute("originalUriBaseIds",
                json::Object{{SourceRoot, workingFolder()}});
  Run.attribute("columnKind", "unicodeCodePoints");
  Run.attribute("invocations", json::Array{invocation(R, All)});
  llvm::erase_if(All, [](const Annotation &A) { return A.Where.File.empty(); });
  llvm::StringMap<unsigned> Occurrences;
  printEach(Run, "results", All,
            [&](const Annotation &A) { return result(A, Occurrences); });
}

void writeSarif(const Report &R, raw_ostream &OS) {
  printJson(OS, [&](json::OStream &Log) {
    Log.object([&] {
      Log.attribute("$schema", Schema);
      Log.attribute("version", "2.1.0");
      Log.attributeArray("runs", [&] { Log.object([&] { addRun(R, Log); }); });
    });
  });
}

} // namespace clang::embedded_align::tool
