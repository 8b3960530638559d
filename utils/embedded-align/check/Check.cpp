#include "utils/embedded-align/check/Check.h"
#include "utils/embedded-align/cache/ResultCache.h"
#include "utils/embedded-align/check/CheckFile.h"
#include "utils/embedded-align/headers/Library.h"
#include "utils/embedded-align/image/DroppedCode.h"
#include "utils/embedded-align/image/Emitted.h"
#include "utils/embedded-align/image/Membership.h"
#include "utils/embedded-align/image/Placements.h"
#include "utils/embedded-align/link/Store.h"
#include "utils/embedded-align/project/Damage.h"
#include "utils/embedded-align/support/Paths.h"
#include <map>
#include <set>

namespace clang::embedded_align::tool {

namespace {

/// A header's finding comes from every file that includes it, and is held once.
class FindingSet {
public:
  /// The most certain wins, and then the first.
  void add(std::vector<StoredFinding> Findings) {
    for (StoredFinding &F : Findings) {
      auto [Slot, IsNew] = Best.try_emplace(
          std::tuple_cat(F.Where.key(), std::tie(F.Check, F.Message)));
      if (IsNew || F.Is > Slot->second.Is)
        Slot->second = std::move(F);
    }
  }

  std::vector<StoredFinding> take() {
    std::vector<StoredFinding> Sorted;
    Sorted.reserve(Best.size());
    for (auto &[Key, Surest] : Best)
      Sorted.push_back(std::move(Surest));
    return Sorted;
  }

private:
  std::map<
      std::tuple<std::string, unsigned, unsigned, std::string, std::string>,
      StoredFinding>
      Best;
};

class ProjectCheck {
public:
  ProjectCheck(const CheckPlan &Plan, const Workers &Pool, ResultCache &Results)
      : Plan(Plan), Pool(Pool), Results(Results), Units(Plan.Program.Units),
        Done(Units.size()), UsedSaved(Units.size()) {
    std::set<std::string> Wanted;
    for (const Unit &U : Plan.Selected.Units)
      Wanted.insert(U.File);
    for (const Unit &U : Units) {
      Paths.push_back(U.Path);
      IsSelected.push_back(Wanted.count(U.File));
      Stored.Units.push_back({Paths.back(), {}, {}});
    }
    if (Plan.StoresFacts && CacheFolder::ofProcess().isOn())
      DatabaseRead = FileVersion::read(Plan.Database);
  }

  void judgeAlone();
  void judgeTogether();
  CheckOutcome finish();

private:
  std::vector<Shard> summarize();
  void rejudge(std::vector<Shard> Shards);
  Error analyse(size_t Index, std::shared_ptr<const UnitFacts> Facts,
                Shard *Summary);
  void noteInputs(size_t Index, ArrayRef<FileVersion> Read);
  void narrowToImage(std::vector<Shard> &Shards);
  void holdToImage(std::vector<StoredFinding> &Findings);
  void store(const LinkedProgram &Linked);

  const CheckPlan &Plan;
  const Workers &Pool;
  ResultCache &Results;
  ArrayRef<Unit> Units;
  Libraries Headers;
  std::vector<std::string> Paths;
  std::vector<bool> IsSelected;
  std::vector<UnitResult> Done;
  /// Threads write to it, so it cannot be one of bits.
  std::vector<char> UsedSaved;
  CheckOutcome Outcome;
  /// Set if there is an image, and it fits the sources.
  std::optional<Placements> Placed;
  std::optional<DroppedCode> Dropped;

  /// Set if the facts are to be stored.
  std::optional<FileVersion> DatabaseRead;
  StoredProgram Stored;
  llvm::StringMap<unsigned> FilePositions;
  std::mutex Mutex;
};

} // namespace

Error ProjectCheck::analyse(size_t Index,
                            std::shared_ptr<const UnitFacts> Facts,
                            Shard *Summary) {
  const Unit &U = Units[Index];
  // A result with neither facts nor a shard must not be taken for a first pass.
  uint64_t Digest = Facts     ? Facts->digest()
                    : Summary ? 0
                              : UnitFacts().digest();
  Expected<FileFindings> Result = Results.get(U, Digest, [&] {
    // After an edit to one file, saving its headers would not pay.
    bool Shares = Plan.SharesHeaders && Units.size() > 1 &&
                  (!Results.reused() || Results.analysed() > 2);
    Shard Fresh;
    Expected<FileFindings> Found = checkFile(
        U, Shares ? &Headers : nullptr, {Facts, Summary ? &Fresh : nullptr});
    if (Found && Summary)
      Found->Shard = toBytes(Fresh);
    return Found;
  });
  if (!Result)
    return Result.takeError();
  if (Summary && !fromBytes(Result->Shard, *Summary))
    return makeError("its summary cannot be read; --no-cache makes a new one");
  if (Summary && DatabaseRead)
    noteInputs(Index, Result->Inputs.Read);
  if (IsSelected[Index]) {
    Done[Index] = {std::move(Result->Findings), std::move(Result->Omitted),
                   std::nullopt};
    UsedSaved[Index] |= Result->UsedSavedHeaders;
  }
  return Error::success();
}

void ProjectCheck::judgeAlone() {
  JobFailures Problems = Pool.run("checking", 1, [&](size_t Index) {
    return analyse(Index, nullptr, nullptr);
  });
  Done.front().Problem = std::move(Problems.front());
}

std::vector<Shard> ProjectCheck::summarize() {
  std::vector<Shard> Shards(Units.size());
  JobFailures Problems = Pool.run("checking", Units.size(), [&](size_t Index) {
    return analyse(Index, nullptr, &Shards[Index]);
  });
  for (auto [Index, Problem] : llvm::enumerate(Problems)) {
    if (!Problem)
      continue;
    Done[Index].Problem = std::move(Problem);
    Shards[Index] = {};
    // The facts are out of date once it is mended.
    if (std::optional<FileVersion> Source = FileVersion::read(Paths[Index]))
      noteInputs(Index, *Source);
  }
  return Shards;
}

void ProjectCheck::store(const LinkedProgram &Linked) {
  Stored.Database = *DatabaseRead;
  addFacts(Linked, Stored);
  storeFacts(std::exchange(Stored, {}), CacheFolder::ofProcess());
}

/// Units share most of their headers, so each version is held once.
void ProjectCheck::noteInputs(size_t Index, ArrayRef<FileVersion> Read) {
  std::lock_guard<std::mutex> Lock(Mutex);
  for (const FileVersion &File : Read) {
    auto [Known, IsNew] = FilePositions.try_emplace(
        toBytes(File.Path, File.Hash), Stored.Files.size());
    if (IsNew)
      Stored.Files.push_back(File);
    Stored.Units[Index].Read.push_back(Known->second);
  }
}

void ProjectCheck::narrowToImage(std::vector<Shard> &Shards) {
  Expected<Membership> Members =
      findMembers(*Plan.Linked, Units, Paths, Shards);
  if (!Members) {
    Outcome.ImageProblem = toString(Members.takeError());
    return;
  }
  std::set<StringRef> Unlinked;
  for (auto [Index, Own] : llvm::enumerate(Done)) {
    if (Members->IsLinked[Index] || (Own.Problem && !Members->IsNamedInFull))
      continue;
    if (IsSelected[Index])
      Unlinked.insert(Paths[Index]);
    IsSelected[Index] = false;
    Shards[Index] = {};
    Own = {};
  }
  for (auto [Path, IsKept] : llvm::zip_equal(Paths, IsSelected))
    if (IsKept)
      Unlinked.erase(Path);
  Outcome.Unlinked = Unlinked.size();
  Dropped.emplace(*Plan.Linked, Shards);
  Placed.emplace(*Plan.Linked->Elf, Shards, Paths);
  for (Shard &Own : Shards) {
    Dropped->removeFrom(Own);
    Placed->correct(Own);
  }
}

void ProjectCheck::holdToImage(std::vector<StoredFinding> &Findings) {
  for (StoredFinding &F : std::exchange(Findings, {})) {
    if (Dropped->contains(F.Where.File, F.Where.Line))
      Outcome.Dropped += !F.HeldBackAccesses;
    else if (!holdToInstructions(F, *Plan.Linked))
      ++Outcome.Contradicted;
    else
      Findings.push_back(std::move(F));
  }
}

void ProjectCheck::rejudge(std::vector<Shard> Shards) {
  if (Plan.Linked)
    narrowToImage(Shards);
  auto Start = std::chrono::steady_clock::now();
  Extent Seen = Plan.Database.empty() ? Extent::Library
                : Plan.Linked         ? Extent::Linked
                                      : Extent::Whole;
  if (!Plan.Program.Failures.empty() ||
      llvm::any_of(Done, [](const UnitResult &Own) { return Own.Problem; }))
    Seen = Extent::Damaged;
  std::vector<std::pair<size_t, std::shared_ptr<const UnitFacts>>> Jobs;
  {
    LinkedProgram Linked(std::move(Shards), Paths, Seen);
    for (auto [Index, Own] : llvm::enumerate(Done)) {
      if (!IsSelected[Index] || Own.Problem)
        continue;
      auto Facts = Linked.factsFor(
          Index, !Own.Findings.empty(),
          llvm::any_of(Own.Findings, [](const StoredFinding &F) {
            return !F.HeldBackAccesses;
          }));
      if (Placed)
        Facts = Placed->addTo(std::move(Facts), Index);
      if (Facts)
        Jobs.emplace_back(Index, std::move(Facts));
    }
    if (Plan.Inspect)
      Plan.Inspect(Linked, Placed ? &*Placed : nullptr);
    if (DatabaseRead)
      store(Linked);
  }
  Outcome.LinkTime = std::chrono::steady_clock::now() - Start;
  Outcome.Rejudged = Jobs.size();
  if (Jobs.empty())
    return;
  JobFailures Problems = Pool.run("linking", Jobs.size(), [&](size_t Job) {
    return analyse(Jobs[Job].first, Jobs[Job].second, nullptr);
  });
  for (auto [Job, Problem] : llvm::zip_equal(Jobs, Problems))
    Done[Job.first].Problem = std::move(Problem);
}

void ProjectCheck::judgeTogether() {
  if (Plan.Linked || Plan.Inspect)
    return rejudge(summarize());
  std::string Request =
      toBytes(Plan.Database, Plan.Program.Failures.empty(),
              std::string(IsSelected.begin(), IsSelected.end()));
  const CacheFolder &Cache = CacheFolder::ofProcess();
  std::optional<RunEntry> Run;
  if (!DatabaseRead || areFactsCurrent(Plan.Database, Cache))
    Run = Results.findRun(Request);
  if (Run && DatabaseRead)
    preferFacts(Plan.Database, Paths, Cache);
  if (!Run) {
    rejudge(summarize());
    Run = {{}, std::move(Done), Outcome.Rejudged};
    Results.keepRun(Request, *Run);
  }
  Done = std::move(Run->Units);
  Outcome.Rejudged = Run->Rejudged;
}

CheckOutcome ProjectCheck::finish() {
  FindingSet Found;
  Omissions Omitted;
  Outcome.Failures = Plan.Selected.Failures;
  for (auto [Index, Own] : llvm::enumerate(Done)) {
    if (Own.Problem && IsSelected[Index])
      Outcome.Failures.push_back({Paths[Index], *Own.Problem});
    Found.add(std::move(Own.Findings));
    Omitted.add(Own.Omitted);
    Outcome.OnSavedHeaders += UsedSaved[Index];
  }
  sortFailures(Outcome.Failures);
  Omitted.appendTo(Outcome.Failures, Plan.Selected.Excluded);
  Outcome.Findings = Found.take();
  if (Dropped)
    holdToImage(Outcome.Findings);
  return std::move(Outcome);
}

CheckOutcome checkProject(const CheckPlan &Plan, const Workers &Pool,
                          ResultCache &Results) {
  ProjectCheck Check(Plan, Pool, Results);
  // A lone file has nothing to be linked with.
  if (Plan.Database.empty() && Plan.Program.Units.size() == 1 && !Plan.Linked &&
      !Plan.Inspect)
    Check.judgeAlone();
  else
    Check.judgeTogether();
  return Check.finish();
}

} // namespace clang::embedded_align::tool
