// Keeps the result of each unit from one run to the next.
//
// An entry is named after what is known beforehand: the program, the flags, the
// options and the source's path. It holds what the analysis went on to read,
// and is used only if all of that is still so.

#ifndef EMBEDDED_ALIGN_UTILS_CACHE_RESULTCACHE_H
#define EMBEDDED_ALIGN_UTILS_CACHE_RESULTCACHE_H

#include "checks/support/CacheFolder.h"
#include "utils/embedded-align/cache/Entry.h"
#include "utils/embedded-align/cache/Recorder.h"
#include "utils/embedded-align/cache/Verifier.h"
#include "utils/embedded-align/project/Project.h"
#include <atomic>
#include <map>

namespace clang::embedded_align::tool {

/// Threads may share it, and each result is on the disk when `get` returns.
class ResultCache {
public:
  /// Serves the units of \p Files, which \p Wanted has selected. Any other,
  /// such as one that reads a draft, is always analysed.
  ResultCache(CacheFolder Folder, const Project &Files, const Selection &Wanted,
              bool SharesHeaders);
  ResultCache(const ResultCache &) = delete;
  /// Prunes the folder, if it has grown.
  ~ResultCache();

  /// What \p Analyse gives for \p U. \p FactsDigest stands for what it knows of
  /// other units, or is 0 for nothing. The result for 0 is kept, and that for
  /// the latest other digest. Of errors, only a CompileError is kept.
  Expected<FileFindings>
  get(const Unit &U, uint64_t FactsDigest,
      llvm::function_ref<Expected<FileFindings>()> Analyse);

  /// The last run over all the units with the same \p Request, if nothing that
  /// it read has changed.
  std::optional<RunEntry> findRun(StringRef Request);
  /// Keeps \p Run, if `get` has kept each result that it is made of.
  void keepRun(StringRef Request, RunEntry &Run);

  /// How many calls of `get` have ended in each way.
  size_t analysed() const { return Analysed; }
  size_t reused() const { return Reused; }

private:
  std::optional<CacheEntry> find(StringRef Key, const Unit &U,
                                 uint64_t FactsDigest);

  bool confirm(Dependencies &Past, llvm::vfs::FileSystem &Files);
  void addToRun(const Unit &U, const Dependencies &Read);
  std::string keyOfRun(StringRef Request) const;

  CacheFolder Folder;
  ArrayRef<Unit> Units;
  std::shared_ptr<InputLog> Inputs;
  llvm::DenseMap<const Configuration *, std::string> Keys;
  Verifier Disk;
  std::atomic<size_t> Analysed = 0, Reused = 0;

  std::mutex Mutex;
  /// What the results so far were made from, by the folder of the compile.
  std::map<StringRef, Recorder> RunInputs;
  size_t InRun = 0;
};

} // namespace clang::embedded_align::tool

#endif
