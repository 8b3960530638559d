// Lets several parts of the emulation see each token on its way to the parser.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_EMULATION_TOKENWATCHER_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_EMULATION_TOKENWATCHER_H

#include "clang/Lex/Preprocessor.h"

namespace clang::embedded_align::tool {

using TokenWatcher = llvm::unique_function<void(const Token &)>;

/// Calls \p Watcher after those that \p PP already has, such as clangd's. The
/// token is the parser's own, so a change to it takes effect.
void addTokenWatcher(Preprocessor &PP, TokenWatcher Watcher);

/// Leaves \p PP with none, and returns one that calls all that it had.
TokenWatcher takeTokenWatchers(Preprocessor &PP);

} // namespace clang::embedded_align::tool

#endif
