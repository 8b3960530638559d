// Recognises the registers that act on another's bits by their names:
// `INTENCLR` beside `INTENSET`. Most read as the bits themselves, so writing
// that value back clears, or toggles, every one that is set.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_SETCLEARPAIR_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_SETCLEARPAIR_H

#include "checks/model/device/effects/RegisterName.h"
#include "checks/svd/RegisterTraits.h"

namespace clang::embedded_align {

struct SetClearPair {
  WriteEffect Effect;
  /// The name of the half that sets, and where it is declared.
  std::string Setter;
  SourceLocation Declared;
};

/// The pair, if \p Name is its half that clears or toggles.
std::optional<SetClearPair> findSetClearPair(const RegisterName &Name,
                                             Model &M);

} // namespace clang::embedded_align

#endif
