// Tells the language of a file, as a compiler's driver does.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_LANGUAGE_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_ENTRY_LANGUAGE_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"

namespace clang::embedded_align::tool {

/// "c" or "c++" if the suffix of \p File is that of a source, and else nothing.
StringRef languageOfSuffix(StringRef File);

bool isAssembly(StringRef File);

/// "c", "c++", or nothing for assembly and any other language. \p Stated is the
/// value of `-x`, or empty.
Expected<StringRef> languageOf(StringRef File, StringRef Program,
                               const std::string &Stated);

} // namespace clang::embedded_align::tool

#endif
