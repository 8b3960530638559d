// Keeps what GCC answers about its target, for as long as its installation
// stays as it is. Asking takes longer than the rest of a run with no change.

#ifndef EMBEDDED_ALIGN_UTILS_CACHE_DRIVERCACHE_H
#define EMBEDDED_ALIGN_UTILS_CACHE_DRIVERCACHE_H

#include "checks/support/CacheFolder.h"
#include "utils/embedded-align/project/entry/Toolchain.h"
#include <map>

namespace clang::embedded_align::tool {

class DriverCache {
public:
  explicit DriverCache(CacheFolder Folder) : Folder(std::move(Folder)) {}

  /// What `runDriver` gives for \p Command.
  Expected<DriverOutput> run(ArrayRef<std::string> Command);

  /// Stores the answers of each driver that had to be run.
  void save() const;

private:
  /// The answers of one driver stand or fall together, since only those to `-v`
  /// say what they rest on.
  struct Driver {
    std::map<std::vector<std::string>, DriverOutput> Stored, Used;
    /// The state of each file and folder of the installation.
    std::map<std::string, std::string> Stamps;
    bool WasRun = false;
    /// It may depend on more than the stamps.
    bool IsOpaque = false;
  };

  Driver load(StringRef Program) const;

  CacheFolder Folder;
  std::map<std::string, Driver> Drivers;
};

} // namespace clang::embedded_align::tool

#endif
