// Keeps the result of each unit from one run to the next.
//
// An entry is named after what is known beforehand: the program, the flags, the
// options and the source's path. It holds what the analysis went on to read,
// and is used only if all of that is still so.

#ifndef EMBEDDED_ALIGN_UTILS_CACHE_RESULTCACHE_H
#define EMBEDDED_ALIGN_UTILS_CACHE_RESULTCACHE_H

#include "checks/support/CacheFolder.h"
#include "utils/embedded-align/cache/Entry.h"
#include "utils/embedded-align/cache/Verifier.h"
#include "utils/embedded-align/project/Project.h"
#include <atomic>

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

  /// How many calls of `get` have ended in each way.
  size_t analysed() const { return Analysed; }
  size_t reused() const { return Reused; }

private:
  std::optional<CacheEntry> find(StringRef Key, const Unit &U,
                                 uint64_t FactsDigest);

  CacheFolder Folder;
  std::shared_ptr<InputLog> Inputs;
  llvm::DenseMap<const Configuration *, std::string> Keys;
  Verifier Disk;
  std::atomic<size_t> Analysed = 0, Reused = 0;
};

} // namespace clang::embedded_align::tool

#endif
