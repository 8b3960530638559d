// Recognises compilers, and runs those that are safe to run. A database comes
// with the project, so what it names inside the project is not trusted.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_TOOLCHAIN_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_TOOLCHAIN_H

#include "checks/model/Settings.h"
#include "utils/embedded-align/project/entry/Database.h"
#include "llvm/ADT/StringSet.h"

namespace clang::embedded_align::tool {

/// What a compiler printed.
struct DriverOutput {
  std::string Out;
  std::string Err;
};

/// Runs \p Command without a shell, with no input and in the C locale.
Expected<DriverOutput> runDriver(ArrayRef<std::string> Command);

/// `runDriver`, or what gives the same answers.
using DriverRunner = llvm::function_ref<decltype(runDriver)>;

/// The compiler that \p Program is by its name alone.
std::optional<Compiler> compilerNamed(StringRef Program);

class Toolchains {
public:
  /// The project is made of \p Entries, whose database is in \p Build. The user
  /// vouches for the drivers in \p Named.
  Toolchains(StringRef Build, ArrayRef<Entry> Entries,
             std::vector<std::string> Named, DriverRunner Run = runDriver);

  /// Whether \p Program is GCC or Clang. Any other compiler is an error.
  Expected<Compiler> identify(StringRef Program) const;

  /// The driver to run for \p Program: one that the user named, else the
  /// program itself or its namesake on the PATH, if outside the project.
  Expected<std::string> locate(StringRef Program) const;

  bool isInProject(StringRef Path) const;

  DriverRunner Run;

private:
  void addFolder(StringRef Folder);
  const std::string *findNamed(StringRef Program) const;
  bool mayRun(StringRef Path) const;

  llvm::StringSet<> ProjectFolders;
  std::string Home;
  std::vector<std::string> Named;
};

} // namespace clang::embedded_align::tool

#endif
