#include "utils/embedded-align/cache/ResultCache.h"
#include "checks/support/Bytes.h"
#include "utils/embedded-align/cache/Keys.h"

namespace clang::embedded_align::tool {

ResultCache::ResultCache(CacheFolder Folder, const Project &Files,
                         const Selection &Wanted, bool SharesHeaders)
    : Folder(std::move(Folder)), Units(Files.Units), Inputs(Wanted.Inputs) {
  if (!this->Folder.isOn() || keyOfProgram().empty())
    return;
  // Who turns the sharing of headers off doubts the results that were made with
  // them.
  std::string Run =
      toBytes(keyOfProgram(), keyOf(*Wanted.RunOptions), SharesHeaders);
  for (const Configuration &Config : Files.Configurations)
    Keys[&Config] = Run + keyOf(Config);
}

ResultCache::~ResultCache() {
  if (Analysed)
    Folder.prune();
}

std::optional<CacheEntry> ResultCache::find(StringRef Key, const Unit &U,
                                            uint64_t FactsDigest) {
  std::optional<std::string> Bytes = Folder.load(Key);
  std::optional<CacheEntry> Entry =
      Bytes ? CacheEntry::decode(*Bytes) : std::nullopt;
  if (!Entry || Entry->FactsDigest != FactsDigest ||
      !confirm(Entry->Result.Inputs, *U.Config->Clang.Files))
    return std::nullopt;
  Entry->Result.UsedSavedHeaders = false;
  return Entry;
}

bool ResultCache::confirm(Dependencies &Past, llvm::vfs::FileSystem &Files) {
  if (!Disk.confirm(Past, Files))
    return false;
  if (Inputs)
    for (const FileVersion &File : Past.Read)
      Inputs->add(File.Path);
  return true;
}

void ResultCache::addToRun(const Unit &U, const Dependencies &Read) {
  std::lock_guard<std::mutex> Lock(Mutex);
  RunInputs.try_emplace(U.Config->Directory, U.Config->Clang.Files)
      .first->second.add(Read);
  ++InRun;
}

std::string ResultCache::keyOfRun(StringRef Request) const {
  ByteWriter Key;
  Key.write(Request);
  for (const Unit &U : Units)
    Key.write(Keys.at(U.Config), U.File);
  return Key.take();
}

std::optional<RunEntry> ResultCache::findRun(StringRef Request) {
  std::optional<std::string> Bytes =
      Keys.empty() ? std::nullopt : Folder.load(keyOfRun(Request));
  std::optional<RunEntry> Run = Bytes ? RunEntry::decode(*Bytes) : std::nullopt;
  if (!Run || Run->Units.size() != Units.size())
    return std::nullopt;
  llvm::StringMap<llvm::vfs::FileSystem *> Disks;
  for (const Unit &U : Units)
    Disks[U.Config->Directory] = U.Config->Clang.Files.get();
  for (auto &[Directory, Read] : Run->Inputs)
    if (!Disks.contains(Directory) || !confirm(Read, *Disks[Directory]))
      return std::nullopt;
  Reused += Units.size() + Run->Rejudged;
  return Run;
}

void ResultCache::keepRun(StringRef Request, RunEntry &Run) {
  // A file that has crashed has given no result.
  if (Keys.empty() || InRun != Units.size() + Run.Rejudged)
    return;
  for (const auto &[Directory, Read] : RunInputs)
    if (!Run.Inputs.emplace_back(Directory, Read.dependencies())
             .second.IsRepeatable)
      return;
  Folder.store(keyOfRun(Request), Run.encode());
}

static Expected<CacheEntry> entryFor(Expected<FileFindings> Outcome,
                                     uint64_t FactsDigest) {
  CacheEntry Entry{FactsDigest, {}, {}};
  if (Error Other =
          llvm::handleErrors(std::move(Outcome).moveInto(Entry.Result),
                             [&](CompileError &Lasting) {
                               Entry.Problem = Lasting.Message;
                               Entry.Result.Inputs = std::move(Lasting.Inputs);
                             }))
    return Other;
  return Entry;
}

static Expected<FileFindings> outcomeOf(CacheEntry Entry) {
  if (Entry.Problem)
    return llvm::make_error<CompileError>(std::move(*Entry.Problem),
                                          std::move(Entry.Result.Inputs));
  return std::move(Entry.Result);
}

Expected<FileFindings>
ResultCache::get(const Unit &U, uint64_t FactsDigest,
                 llvm::function_ref<Expected<FileFindings>()> Analyse) {
  auto Flags = Keys.find(U.Config);
  if (Flags == Keys.end()) {
    ++Analysed;
    return Analyse();
  }
  std::string Key = toBytes(Flags->second, U.File, FactsDigest != 0);
  if (std::optional<CacheEntry> Known = find(Key, U, FactsDigest)) {
    ++Reused;
    addToRun(U, Known->Result.Inputs);
    return outcomeOf(std::move(*Known));
  }
  ++Analysed;
  Expected<CacheEntry> Fresh = entryFor(Analyse(), FactsDigest);
  if (!Fresh)
    return Fresh.takeError();
  addToRun(U, Fresh->Result.Inputs);
  if (Fresh->Result.Inputs.IsRepeatable)
    Folder.store(Key, Fresh->encode());
  return outcomeOf(std::move(*Fresh));
}

} // namespace clang::embedded_align::tool
