// One compile of one file, with a command line that Clang understands.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_UNIT_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_UNIT_H

#include "checks/model/Settings.h"
#include "utils/embedded-align/project/frontend/Frontend.h"

namespace clang::embedded_align {
struct OptionLayers;
} // namespace clang::embedded_align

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
  /// What the command line tells the checks, or null.
  std::shared_ptr<const OptionLayers> RunOptions = nullptr;

  /// What the build tells the checks, unless `.clang-tidy` says otherwise.
  SmallVector<std::pair<StringRef, StringRef>> checkOptions() const {
    SmallVector<std::pair<StringRef, StringRef>> Options;
    if (BuiltWith != Compiler::Any)
      Options.emplace_back("embedded-align.Compiler",
                           CompilerNames[unsigned(BuiltWith)]);
    if (StrictVolatileBitfields)
      Options.emplace_back("embedded-align.StrictVolatileBitfields",
                           *StrictVolatileBitfields ? "true" : "false");
    return Options;
  }
};

/// One compile of one file.
struct Unit {
  /// As the build names it, which decides where its includes are looked for.
  std::string File;
  const Configuration *Config;
  /// The canonical path, in a project's units.
  std::string Path = {};

  Frontend frontend() const { return Config->Clang.forFile(File); }
};

} // namespace clang::embedded_align::tool

#endif
