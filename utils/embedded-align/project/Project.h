// The files to analyse, each with a command line that Clang understands.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_PROJECT_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_PROJECT_H

#include "checks/model/Settings.h"
#include "utils/embedded-align/project/Frontend.h"
#include "utils/embedded-align/support/Workers.h"
#include "llvm/Support/GlobPattern.h"
#include <deque>

namespace clang::embedded_align::tool {

/// How some of the project's files are compiled.
struct Configuration {
  std::string Directory;
  /// Clang's driver and its flags, without an input or an output.
  std::vector<std::string> Command;
  /// The compiler of the real build.
  Compiler BuiltWith;
  /// GCC's `-f[no-]strict-volatile-bitfields`, which Clang does not have.
  std::optional<bool> StrictVolatileBitfields;
  Frontend Clang;
};

/// One compile of one file.
struct Unit {
  /// As the build names it, which decides where its includes are looked for.
  std::string File;
  const Configuration *Config;

  Frontend frontend() const { return Config->Clang.forFile(File); }
};

/// The `--exclude` patterns.
class Exclusions {
public:
  Error add(StringRef Pattern);

  /// Whether a pattern matches some whole components of the canonical \p File.
  bool contains(StringRef File) const;

private:
  /// A GlobPattern refers to its text.
  std::deque<std::string> Texts;
  std::vector<llvm::GlobPattern> Patterns;
};

/// What the user asked to have analysed.
struct Selection {
  /// The database or its folder. If it is empty, `Flags` compile `Paths`.
  std::string Build;
  std::vector<std::string> Flags;
  /// Files and folders. With none, all of the database.
  std::vector<std::string> Paths;
  std::vector<std::string> QueryDrivers;
  Exclusions Excluded;
};

struct Project {
  std::deque<Configuration> Configurations;
  /// Sorted by file.
  std::vector<Unit> Units;
  /// The selected files that have no unit.
  std::vector<Failure> Failures;

  /// Runs \p Job on each unit, and returns `Failures` together with the units
  /// on which it fails or crashes. It also gets the unit's index.
  std::vector<Failure>
  forEachUnit(const Workers &Pool, StringRef Activity,
              llvm::function_ref<Error(const Unit &, size_t)> Job) const;

  bool usesGcc() const;
};

/// It is an error if \p Wanted selects no C or C++ file.
Expected<Project> loadProject(const Selection &Wanted);

} // namespace clang::embedded_align::tool

#endif
