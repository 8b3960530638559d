// Flattens the peripherals, clusters and arrays of an SVD file into registers.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_SVDPARSER_H
#define EMBEDDED_ALIGN_CHECKS_SVD_SVDPARSER_H

#include "checks/svd/Svd.h"
#include "llvm/Support/Error.h"

namespace clang::embedded_align {

/// Reads the text of a file. An element that makes no sense costs only itself,
/// and is listed among the oddities.
Expected<Svd> parseSvd(StringRef Text);

} // namespace clang::embedded_align

#endif
