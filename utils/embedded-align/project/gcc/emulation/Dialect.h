// What Clang must know of a GCC and has no flag for.
//
// It travels on the command line, as the value of a macro. That is the one kind
// of argument which every host hands on untouched: clangd and clang-tidy remove
// those of plugins.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_EMULATION_DIALECT_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_EMULATION_DIALECT_H

#include "clang/Basic/LLVM.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class PreprocessorOptions;
} // namespace clang

namespace clang::embedded_align::tool {

struct Dialect {
  /// The folders of GCC's own headers and of its libraries'.
  std::vector<std::string> Headers;
  /// GCC's macros for its version, and for the types that Clang's target has
  /// otherwise.
  std::map<std::string, std::string> Macros;
  /// `-fpack-struct` without a value.
  bool PacksAll = false;
  /// The value of `-finput-charset`, unless it is UTF-8.
  std::string Charset;
  /// Why the command could not be translated. Nothing else is then set.
  std::string Problem;

  /// The body of one of `Macros`, or nothing.
  StringRef macro(StringRef Name) const;
  /// The same as a number, or 0.
  unsigned number(StringRef Name) const;

  std::string asFlag() const;
  /// The dialect of a compile, if its flags have one.
  static std::optional<Dialect> of(const PreprocessorOptions &Options);
};

/// Whether the definition \p Macro, as in `NAME=BODY`, carries a dialect.
bool isDialect(StringRef Macro);

} // namespace clang::embedded_align::tool

#endif
