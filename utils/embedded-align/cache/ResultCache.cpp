#include "utils/embedded-align/cache/ResultCache.h"
#include "checks/support/Bytes.h"
#include "utils/embedded-align/cache/Keys.h"

namespace clang::embedded_align::tool {

ResultCache::ResultCache(CacheFolder Folder, const Project &Files,
                         const Selection &Wanted, bool SharesHeaders)
    : Folder(std::move(Folder)), Inputs(Wanted.Inputs) {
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
      !Disk.confirm(Entry->Result.Inputs, *U.Config->Clang.Files))
    return std::nullopt;
  Entry->Result.UsedSavedHeaders = false;
  if (Inputs)
    for (const FileVersion &File : Entry->Result.Inputs.Read)
      Inputs->add(File.Path);
  return Entry;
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
    return outcomeOf(std::move(*Known));
  }
  ++Analysed;
  Expected<CacheEntry> Fresh = entryFor(Analyse(), FactsDigest);
  if (!Fresh)
    return Fresh.takeError();
  if (Fresh->Result.Inputs.IsRepeatable)
    Folder.store(Key, Fresh->encode());
  return outcomeOf(std::move(*Fresh));
}

} // namespace clang::embedded_align::tool
