// Holds findings about the width of an access to what the image has.

#ifndef EMBEDDED_ALIGN_UTILS_IMAGE_EMITTED_H
#define EMBEDDED_ALIGN_UTILS_IMAGE_EMITTED_H

#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/image/Firmware.h"

namespace clang::embedded_align::tool {

/// Gives \p F a note with the loads and stores of its line, if it is about a
/// width. Returns false if those show that it is not true of this image.
bool holdToInstructions(StoredFinding &F, const Firmware &Linked);

} // namespace clang::embedded_align::tool

#endif
