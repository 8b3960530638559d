// The form in which the outcome of an analysis is kept.

#ifndef EMBEDDED_ALIGN_UTILS_CACHE_ENTRY_H
#define EMBEDDED_ALIGN_UTILS_CACHE_ENTRY_H

#include "utils/embedded-align/cache/FileFindings.h"

namespace clang::embedded_align::tool {

struct CacheEntry {
  uint64_t FactsDigest = 0;
  /// Set if the file does not compile. Only the result's inputs count then.
  std::optional<std::string> Problem;
  FileFindings Result;

  std::string encode() const;
  static std::optional<CacheEntry> decode(StringRef Bytes);
};

/// What a run has found in one unit.
struct UnitResult {
  std::vector<StoredFinding> Findings;
  std::vector<Failure> Omitted;
  /// Why the unit was not analysed.
  std::optional<std::string> Problem;
};

/// A whole run. It spares one with no change the units' entries, and linking.
struct RunEntry {
  /// What all of it was made from, by the folder of the compiles.
  std::vector<std::pair<std::string, Dependencies>> Inputs;
  std::vector<UnitResult> Units;
  uint64_t Rejudged = 0;

  std::string encode() const;
  static std::optional<RunEntry> decode(StringRef Bytes);
};

} // namespace clang::embedded_align::tool

#endif
