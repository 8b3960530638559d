// A device in a binary form that is far quicker to read than its XML.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_SVDIMAGE_H
#define EMBEDDED_ALIGN_CHECKS_SVD_SVDIMAGE_H

#include "checks/svd/Svd.h"
#include <optional>
#include <string>

namespace clang::embedded_align {

std::string encodeSvd(const Svd &Device);

/// Nothing if \p Image is not whole. It is for the cache to tell whether its
/// bytes have changed.
std::optional<Svd> decodeSvd(StringRef Image);

} // namespace clang::embedded_align

#endif
