// Splits a command line into options, and says what each is for.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_FLAGS_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_FLAGS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::embedded_align::tool {

/// Part of a command line.
using Words = std::vector<std::string>;

/// An option together with its values.
struct Flag {
  enum Role {
    /// Macros and the project's include folders.
    Preprocessor,
    Warning,
    /// Anything else that Clang knows.
    Other,
    /// Not an option of Clang.
    Unknown
  };

  Role Is;
  /// The option's usual spelling, such as "-mcpu=". All of it if it is unknown.
  std::string Name;
  std::string Value;
  /// As they were written.
  SmallVector<std::string, 2> Spelling;
};

struct ParsedFlags {
  std::vector<Flag> Flags;
  /// The value of the last `-x`.
  std::string Language;
};

/// Parses the arguments of a GCC or Clang driver. Inputs are left out, and so
/// is whatever writes a file, loads a plugin or makes warnings errors.
ParsedFlags parseFlags(ArrayRef<std::string> Arguments);

/// Whether the last of \p On and \p Off is \p On, if \p Flags have either.
std::optional<bool> lastOf(ArrayRef<Flag> Flags, StringRef On, StringRef Off);

/// The last option called \p Name, or null.
const Flag *findFlag(ArrayRef<Flag> Flags, StringRef Name);

bool startsWithAny(StringRef Text, ArrayRef<StringRef> Prefixes);

} // namespace clang::embedded_align::tool

#endif
