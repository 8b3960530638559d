#include "utils/embedded-align/preamble/PreambleCache.h"

namespace clang::embedded_align::tool {

/// Building a preamble takes about as long as this many parses of its headers.
constexpr uint64_t ParsesPerBuild = 2;
constexpr size_t MemoryLimit = size_t{128} << 20;

void PreambleCache::recordParse(Key Prefix, uint64_t Cost, uint64_t Saved) {
  std::lock_guard<std::mutex> Lock(Mutex);
  Record &Known = Records[Prefix];
  if (!Known.Wasted)
    Known.FirstSeen = Started;
  Known.Offered.Cost = Cost + Saved;
  Known.Wasted += Cost - LeastSaving / 2;
}

PreambleCache::Offer PreambleCache::consult(Key Prefix) {
  std::lock_guard<std::mutex> Lock(Mutex);
  auto Found = Records.find(Prefix);
  if (Found == Records.end())
    return {};
  // Files are sorted, so this one and those to come are taken to be like those
  // since the prefix was first seen. Two more are counted among the latter, as
  // a short run proves little.
  Record &Known = Found->second;
  size_t Done = Started;
  uint64_t Saving =
      Known.Wasted * (Files - Done + 1) / (Done - Known.FirstSeen + 2);
  Offer Result = Known.Offered;
  Result.ShouldBuild = Saving >= ParsesPerBuild * Known.Offered.Cost &&
                       !std::exchange(Known.IsClaimed, true);
  return Result;
}

void PreambleCache::store(Key Prefix, std::shared_ptr<const Preamble> Built) {
  std::lock_guard<std::mutex> Lock(Mutex);
  MemoryUsed += Built->memoryUsed();
  Records[Prefix].Offered.Ready = std::move(Built);
  Stored.push_back(Prefix);
  for (; MemoryUsed > MemoryLimit && Stored.size() > 1; Stored.pop_front()) {
    MemoryUsed -= Records[Stored.front()].Offered.Ready->memoryUsed();
    Records.erase(Stored.front());
  }
}

} // namespace clang::embedded_align::tool
