// The facts of a whole program, as the command leaves them in the cache for the
// hosts that see one file at a time.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_PROGRAM_STOREDFACTS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_PROGRAM_STOREDFACTS_H

#include "checks/model/outside/Facts.h"
#include "checks/support/CacheFolder.h"
#include "checks/support/FileVersion.h"
#include <bitset>
#include <memory>

namespace clang::embedded_align {

/// The units that a fact comes from, each by its position modulo the size. So
/// in a large program an edit also costs a few facts that are still true.
using UnitMask = std::bitset<256>;

inline UnitMask maskOf(size_t Unit) {
  return UnitMask().set(Unit % UnitMask().size());
}

/// A part of a fact, and the positions that are set in its UnitMask.
template <typename T> using Sourced = std::pair<T, std::vector<uint8_t>>;

struct StoredFact {
  Sourced<Holdings> Holds;
  std::vector<Sourced<Claim>> Claims;
};
inline auto fieldsOf(StoredFact &F) { return std::tie(F.Holds, F.Claims); }

struct StoredUnit {
  /// The canonical path of its source.
  std::string Path;
  /// Positions in StoredProgram::Files.
  std::vector<unsigned> Read;
  /// Its keys that are others in the program.
  std::vector<std::pair<Key, Key>> Renamed;
};

struct StoredProgram {
  FileVersion Database;
  std::vector<FileVersion> Files;
  std::vector<StoredUnit> Units;
  std::map<Key, StoredFact> Facts;
};

void storeFacts(const StoredProgram &Program, const CacheFolder &Cache);

/// Makes the facts of \p Database count as the last that were stored for its
/// \p Sources.
void preferFacts(const std::string &Database, ArrayRef<std::string> Sources,
                 const CacheFolder &Cache);

/// The facts of the program that has the canonical path \p Source, and was
/// stored last. Null if there is none. It leaves out each fact that comes from
/// a file which has changed.
std::shared_ptr<const OutsideFacts> loadFacts(StringRef Source,
                                              const CacheFolder &Cache);

/// Whether facts are stored for \p Database, and none of its files has changed.
bool areFactsCurrent(StringRef Database, const CacheFolder &Cache);

} // namespace clang::embedded_align

#endif
