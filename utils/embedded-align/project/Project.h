// The files to analyse.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_PROJECT_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_PROJECT_H

#include "utils/embedded-align/project/CpuOption.h"
#include "utils/embedded-align/project/Exclusions.h"
#include "utils/embedded-align/project/InputLog.h"
#include "utils/embedded-align/project/Unit.h"
#include "utils/embedded-align/project/entry/Toolchain.h"
#include "utils/embedded-align/support/Workers.h"
#include <deque>

namespace clang::embedded_align::tool {

/// What the user asked to have analysed.
struct Selection {
  /// The database or its folder, a project file or a build log. If it is empty,
  /// `Flags` compile `Paths`.
  std::string Build;
  /// The target of a project file. If it is empty, the first.
  std::string ConfigurationName;
  std::vector<std::string> Flags;
  /// Files and folders. With none, all of the database.
  std::vector<std::string> Paths;
  std::vector<std::string> QueryDrivers;
  Exclusions Excluded;
  bool MayBeEmpty = false;

  /// These change every entry.
  Words ExtraArguments;
  std::optional<CpuOption> Cpu;
  std::shared_ptr<const OptionLayers> RunOptions;
  /// Null if the run writes no file.
  std::shared_ptr<InputLog> Inputs;

  /// The same run on the whole database, or with none on all the given files.
  Selection whole() const;
};

struct Project {
  std::deque<Configuration> Configurations;
  /// Sorted by file.
  std::vector<Unit> Units;
  /// The selected files that have no unit.
  std::vector<Failure> Failures;
  /// The canonical paths of all files of the database, selected or not.
  std::vector<std::string> Sources;
  /// The selection's patterns, with the links that the build passes.
  Exclusions Excluded;
  /// Names the target of a project file, for the summary.
  std::string Origin;
  /// What to tell a user whose file lacks a header, if more is known.
  std::string HeaderAdvice;

  /// Runs \p Job on each unit, and returns `Failures` together with the units
  /// on which it fails or crashes. It also gets the unit's index.
  std::vector<Failure>
  forEachUnit(const Workers &Pool, StringRef Activity,
              llvm::function_ref<Error(const Unit &, size_t)> Job) const;

  /// A compiler of the build that is not Clang, if there is one.
  std::optional<Compiler> otherCompiler() const;
};

/// Puts \p Failures in order, each once.
void sortFailures(std::vector<Failure> &Failures);

/// It is an error if \p Wanted selects no C or C++ file, unless it may.
Expected<Project> loadProject(const Selection &Wanted,
                              DriverRunner Run = runDriver);

} // namespace clang::embedded_align::tool

#endif
