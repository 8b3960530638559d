// Tells which pragmas get in the way of saving a header, or of parsing late.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_PRAGMAS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_PRAGMAS_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/StringRef.h"

namespace clang::embedded_align::tool {

enum class PragmaEffect {
  /// It has none on the checks, or only through the tokens that it leaves.
  None,
  Once,
  PushMacro,
  PopMacro,
  /// It changes the preprocessor, so Clang has to read it in each file.
  OnPreprocessor,
  /// It changes the parser at once, so parsing cannot wait for the last token.
  OnParser,
  /// The first word is a namespace, and the second decides.
  Undecided,
};

/// \p Second is empty if it has not been read.
PragmaEffect effectOfPragma(StringRef First, StringRef Second);

} // namespace clang::embedded_align::tool

#endif
