// What several formats say of a struct's layout.

#ifndef EMBEDDED_ALIGN_UTILS_REPORT_LAYOUTWORDING_H
#define EMBEDDED_ALIGN_UTILS_REPORT_LAYOUTWORDING_H

#include "utils/embedded-align/layout/StructLayout.h"
#include "utils/embedded-align/support/Phrases.h"

namespace clang::embedded_align::tool {

/// Such as "12 bytes, aligned to 4, 3 bytes of padding".
std::string summarize(const StructLayout &Struct);
/// The offset of \p S, as "4" or, within a byte, as "4:3".
std::string offsetInWords(const LayoutPart &S);
/// The member's name and type, or what kind of padding \p S is.
std::string slotInWords(const LayoutPart &S);
/// Its container or its misalignment, if \p S has either.
std::string remarkOn(const LayoutPart &S);
/// The smaller order, or why none is offered for a struct with padding.
std::string adviceOn(const StructLayout &Struct);

} // namespace clang::embedded_align::tool

#endif
