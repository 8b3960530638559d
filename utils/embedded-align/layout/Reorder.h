// Looks for the order of members that makes a struct smallest.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_REORDER_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_REORDER_H

#include "utils/embedded-align/layout/StructLayout.h"

namespace clang::embedded_align::tool {

/// An order that is smaller than that of \p Record, whose layout is \p Present.
/// Its size is the one that Clang gives a struct declared in that order.
std::optional<Reordering> findSmallerOrder(const RecordDecl &Record,
                                           const StructLayout &Present);

} // namespace clang::embedded_align::tool

#endif
