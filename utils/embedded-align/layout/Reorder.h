// Looks for the order of members that makes a struct smallest.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_REORDER_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_REORDER_H

#include "utils/embedded-align/layout/StructLayout.h"

namespace clang::embedded_align::tool {

/// Sets `Smaller` and `HasUntriedOrders` in \p Layout, which is that of
/// \p Record. A size is the one that Clang gives a struct in that order.
void seekSmallerOrder(const RecordDecl &Record, StructLayout &Layout);

} // namespace clang::embedded_align::tool

#endif
