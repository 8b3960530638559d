// Compiles one file in memory, and measures its symbols.

#ifndef EMBEDDED_ALIGN_UTILS_SIZE_MEASURE_H
#define EMBEDDED_ALIGN_UTILS_SIZE_MEASURE_H

#include "utils/embedded-align/project/frontend/Frontend.h"
#include "utils/embedded-align/size/SizeReport.h"

namespace clang::embedded_align::tool {

struct FileSizes {
  std::vector<SymbolCost> Functions, Data;
};

/// Makes a consumer that sees the AST before code is generated from it.
using ConsumerFactory = std::function<std::unique_ptr<ASTConsumer>()>;

/// What to find out beside the size of each symbol.
enum class Detail {
  None,
  /// What each function reaches through a table or a base register.
  IndirectGlobals,
  /// Each function's split accesses.
  Accesses,
  /// Those, and as the other size that with every access naturally aligned.
  AlignedSizes,
};

/// Measures the symbols as they are, after any \p Edit of the AST.
Expected<FileSizes> measure(Frontend Clang, Detail With,
                            const ConsumerFactory &Edit = {});

} // namespace clang::embedded_align::tool

#endif
