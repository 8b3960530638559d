// What several formats say of the sizes of functions and variables.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_SIZEWORDING_H
#define EMBEDDED_ALIGN_UTILS_REPORT_SIZEWORDING_H

#include "utils/embedded-align/report/Report.h"
#include "utils/embedded-align/support/Phrases.h"

namespace clang::embedded_align::tool {

/// A symbol as the source spells it.
std::string demangled(StringRef Symbol);

/// The column heading of the other build's sizes, such as "aligned".
StringRef otherBuildName(const SizeQuestion &Question);
std::string summarize(const SizeReport &Sizes);
std::string accessInWords(const SplitAccess &Access);
std::string indirectGlobalsInWords(const SymbolCost &Function);
/// The functions that \p R lists.
std::vector<const SymbolCost *> listedFunctions(const Report &R);

std::string summarize(const SizeDiff &Diff);

} // namespace clang::embedded_align::tool

#endif
