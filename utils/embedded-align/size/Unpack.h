// Compiles a file as if one struct were not packed.

#ifndef EMBEDDED_ALIGN_UTILS_SIZE_UNPACK_H
#define EMBEDDED_ALIGN_UTILS_SIZE_UNPACK_H

#include "utils/embedded-align/size/Measure.h"

namespace clang::embedded_align::tool {

/// What a file has of the struct to unpack, from least to most.
enum class Presence { Undefined, NotPacked, Packed };

struct UnpackedSizes {
  Presence Found = Presence::Undefined;
  /// Set if the struct is packed.
  std::optional<FileSizes> Sizes = {};
};

/// Measures the file without the attributes and pragmas that pack \p Struct.
Expected<UnpackedSizes> measureUnpacked(Frontend Clang, StringRef Struct);

} // namespace clang::embedded_align::tool

#endif
