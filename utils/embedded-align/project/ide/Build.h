// Opens whatever describes a build: a database, a project file or a log.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_IDE_BUILD_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_IDE_BUILD_H

#include "utils/embedded-align/project/entry/Database.h"

namespace clang::embedded_align::tool {

struct BuildDescription {
  /// With the commands of the build's own compiler.
  std::vector<Entry> Entries;
  /// The configuration of a project file, and what was assumed of it.
  std::string Origin = {};
  /// The places for headers that the build names and this machine lacks.
  std::vector<std::string> MissingPlaces = {};
  /// The other files that were read.
  std::vector<std::string> Inputs = {};
};

/// The one project file in \p Given, if that is a folder without a database,
/// and otherwise \p Given. With several, the error lists them.
Expected<std::string> findBuild(StringRef Given);

/// Reads the file at the absolute \p Path. \p Configuration names a target of a
/// project file; if it is empty, the first is taken.
Expected<BuildDescription> readBuild(StringRef Path, StringRef Configuration);

} // namespace clang::embedded_align::tool

#endif
