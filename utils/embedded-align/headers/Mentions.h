// Lists the names that the parser may look up for some tokens.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_MENTIONS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_MENTIONS_H

#include "utils/embedded-align/headers/MacroTable.h"

namespace clang::embedded_align::tool {

/// Numbers an identifier, a keyword, or the text of a literal.
NameId nameOf(const Token &Next, MacroTable &Defined);

/// Appends the names for \p Tokens to \p Found, each once.
void addMentions(ArrayRef<Token> Tokens, MacroTable &Defined,
                 std::vector<NameId> &Found);

/// Whether the compiler or a fix may look for \p Name whatever the code has.
bool isAlwaysMentioned(StringRef Name, const LangOptions &Language);

} // namespace clang::embedded_align::tool

#endif
