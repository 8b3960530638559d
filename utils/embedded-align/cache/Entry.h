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

} // namespace clang::embedded_align::tool

#endif
