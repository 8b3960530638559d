// Reads from an AST what the chunks that it was parsed from declare.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_MEANINGS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_MEANINGS_H

#include "utils/embedded-align/headers/MacroTable.h"

namespace clang::embedded_align::tool {

/// One for each of \p Chunks, which are in the order of the file. They live as
/// long as the library.
std::vector<const Meaning *> findMeanings(ArrayRef<ArrayRef<Token>> Chunks,
                                          const ASTContext &AST,
                                          MacroTable &Defined);

} // namespace clang::embedded_align::tool

#endif
