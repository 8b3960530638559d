#include "utils/embedded-align/fix/Vetting.h"
#include "utils/embedded-align/fix/Trial.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/Driver/Types.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::embedded_align::tool {

/// Singling out a harmful fix takes a few trials. Once this many of a unit's
/// have failed, the fixes of one that fails are all left out.
constexpr unsigned MaxFailedTrials = 100;

namespace {

/// Lists the files that a unit reads.
class ListFiles : public PreprocessOnlyAction {
public:
  std::vector<std::string> Paths;

private:
  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    Compiler.getPreprocessor().SetMacroExpansionOnlyInDirectives();
    PreprocessOnlyAction::ExecuteAction();
    const SourceManager &SM = Compiler.getSourceManager();
    for (const auto &Entry :
         llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end()))
      Paths.emplace_back(SM.getFileManager().getCanonicalName(Entry.first));
  }
};

/// Finds by bisection which of some fixes harm one unit.
class Bisection {
public:
  Bisection(Trial Judge, const Originals &Files)
      : Judge(std::move(Judge)), Files(Files) {}

  /// Accepts those of \p Candidates that do no harm beside the ones before.
  void offer(ArrayRef<Fix> Candidates) {
    llvm::append_range(Accepted, Candidates);
    Error Harm = Judge.judge(makeDraft(Files, Accepted));
    if (!Harm)
      return;
    std::string Reason = toString(std::move(Harm));
    Accepted.resize(Accepted.size() - Candidates.size());
    if (Candidates.size() > 1 && ++FailedTrials < MaxFailedTrials) {
      offer(Candidates.take_front(Candidates.size() / 2));
      offer(Candidates.drop_front(Candidates.size() / 2));
      return;
    }
    if (Candidates.size() > 1)
      Reason += "\nIt was tried only in a group of " +
                std::to_string(Candidates.size()) +
                " fixes, as so many do harm there.";
    for (Fix F : Candidates)
      Found[F] = Reason;
  }

  Objections Found;

private:
  Trial Judge;
  const Originals &Files;
  std::vector<Fix> Accepted;
  unsigned FailedTrials = 0;
};

/// What is known of one unit.
struct UnitState {
  /// The files that it reads and that some fix edits.
  std::optional<std::vector<StringRef>> Reads;
  /// The fixes that last passed its trial together.
  std::vector<Fix> Passed;
  Objections Found;
};

/// The fixes of each file.
using FixIndex = std::map<StringRef, std::vector<Fix>>;

} // namespace

static Expected<std::vector<StringRef>> filesRead(const Unit &U,
                                                  const Originals &Files) {
  ListFiles Action;
  if (Error Failed = U.frontend().run(Action))
    return Failed;
  std::vector<StringRef> Edited;
  for (const std::string &Path : Action.Paths)
    if (auto Found = Files.find(Path); Found != Files.end())
      Edited.push_back(Found->first);
  return Edited;
}

static Objections objectionsOf(const Unit &U, ArrayRef<Fix> Fixes,
                               const Originals &Files) {
  Objections Found;
  if (Expected<Trial> Judge = Trial::start(U)) {
    Bisection Harmful(std::move(*Judge), Files);
    Harmful.offer(Fixes);
    Found = std::move(Harmful.Found);
  } else {
    std::string Reason = "it cannot be tried: " + toString(Judge.takeError());
    for (Fix F : Fixes)
      Found[F] = Reason;
  }
  for (auto &Objection : Found)
    Objection.second.insert(0, "in " + displayPath(U.Path) + " ");
  return Found;
}

static Error vetInUnit(const Unit &U, UnitState &State, const FixIndex &Index,
                       const Originals &Files) {
  if (!State.Reads)
    if (Error Failed = filesRead(U, Files).moveInto(State.Reads))
      return Failed;
  // Findings lie in one array, so this is their order.
  std::set<Fix> Sorted;
  for (StringRef File : *State.Reads)
    if (auto Found = Index.find(File); Found != Index.end())
      Sorted.insert(Found->second.begin(), Found->second.end());
  std::vector<Fix> Reaching(Sorted.begin(), Sorted.end());
  if (Reaching.empty() || Reaching == State.Passed)
    return Error::success();
  State.Found = objectionsOf(U, Reaching, Files);
  llvm::erase_if(Reaching, [&](Fix F) { return State.Found.contains(F); });
  State.Passed = std::move(Reaching);
  return Error::success();
}

static bool isSourceFile(StringRef File) {
  namespace types = driver::types;
  types::ID Type =
      types::lookupTypeForExtension(llvm::sys::path::extension(File).substr(1));
  return Type == types::TY_C || Type == types::TY_CXX;
}

/// A file that cannot even be preprocessed may include any header.
static void addUnknowns(ArrayRef<Failure> Unknown, const FixIndex &Index,
                        Objections &Found) {
  std::map<StringRef, const Failure *> ByFile;
  for (const Failure &F : Unknown)
    ByFile.emplace(F.File, &F);
  for (const auto &[File, Fixes] : Index) {
    auto Own = ByFile.find(File);
    if (Unknown.empty() || (Own == ByFile.end() && isSourceFile(File)))
      continue;
    const Failure &Cause = Own == ByFile.end() ? Unknown.front() : *Own->second;
    for (Fix F : Fixes)
      Found.try_emplace(F, "it may reach " + displayPath(Cause.File) +
                               ", which cannot be analysed: " + Cause.Reason);
  }
}

void vetFixes(FixSet &Fixes, const Originals &Files, const Project &Whole,
              const Workers &Pool) {
  std::vector<UnitState> States(Whole.Units.size());
  // One fix may lean on another, so leaving some out calls for another round.
  while (!Fixes.kept().empty()) {
    FixIndex Index;
    for (Fix F : Fixes.kept())
      for (const Edit &Change : F->Fix)
        Index[Change.Begin.File].push_back(F);
    std::vector<Failure> Unknown =
        Whole.forEachUnit(Pool, "trying fixes", [&](const Unit &U, size_t I) {
          return vetInUnit(U, States[I], Index, Files);
        });
    Objections Found;
    for (UnitState &State : States)
      for (auto &Objection : std::exchange(State.Found, Objections()))
        Found.insert(std::move(Objection));
    addUnknowns(Unknown, Index, Found);
    if (Found.empty())
      return;
    Fixes.leaveOut(Found);
  }
}

} // namespace clang::embedded_align::tool
