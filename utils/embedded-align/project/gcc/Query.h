// Asks a GCC driver what it targets and where its headers are.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_QUERY_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_QUERY_H

#include "utils/embedded-align/project/entry/Flags.h"
#include "utils/embedded-align/project/entry/Toolchain.h"
#include <map>

namespace clang::embedded_align::tool {

/// From a macro's name, with any parameters, to its body.
using Macros = std::map<std::string, std::string, std::less<>>;

/// Reads the `#define` lines of \p Text.
Macros parseMacros(StringRef Text);

/// The body of the macro \p Name, or nothing if it is not defined.
StringRef macro(const Macros &Defined, StringRef Name);

struct GccFacts {
  std::string Triple;
  /// The `-m` options in force, with the defaults that GCC was built with.
  std::vector<Flag> MachineFlags;
  /// In search order, and with the right multilib.
  std::vector<std::string> IncludeFolders;
  Macros Predefined;
};

/// Runs \p Driver on an empty file in \p Language, with those of \p Flags that
/// choose a target and cannot make it run or write anything.
Expected<GccFacts> queryGcc(StringRef Driver, ArrayRef<Flag> Flags,
                            StringRef Language, const Toolchains &Trust);

} // namespace clang::embedded_align::tool

#endif
