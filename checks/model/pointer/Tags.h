// The tests by which code learns what an untyped pointer points to.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_TAGS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_POINTER_TAGS_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

/// What a condition reads. Each says more of a type than the last.
enum class Discriminant : uint8_t {
  /// A length, a pointer, or nothing at all.
  None,
  /// A bit of something, or a boolean in memory.
  Flag,
  /// The subject of a `switch`, or something that is compared with a constant
  /// other than zero or a size.
  Tag,
};

/// The most that the conditions around \p S read.
Discriminant discriminantAround(Site S, Model &M);

} // namespace clang::embedded_align

#endif
