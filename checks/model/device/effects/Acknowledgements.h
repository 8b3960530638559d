// Learns from a driver which registers hold flags. To write a one to a bit that
// was just read as one is pointless, unless that is how the bit is cleared.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_ACKNOWLEDGEMENTS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_ACKNOWLEDGEMENTS_H

#include "checks/model/Model.h"
#include "checks/model/outside/Facts.h"
#include <map>

namespace clang::embedded_align {

/// A write of the very bits that a test has found set.
struct Acknowledgement {
  /// 0 if the mask is not a constant.
  uint64_t Flags;
  /// It is `R |= FLAG`, and not `R = FLAG`.
  bool IsOred;
  Remark Test, Write;
};

struct RegisterHabits {
  std::vector<Acknowledgement> Acknowledgements;
  /// The bits that other writes set or clear. All, if one is not a constant.
  uint64_t Changed = 0;
  /// Those that are cleared as memory is, with `&= ~BIT` or a bit-field's zero.
  uint64_t Cleared = 0;
};

/// By RegisterName::key(). It holds no AST, so it can outlive the unit.
using Habits = std::map<std::string, RegisterHabits>;

/// The habits of \p Owners, for the registers that one of them acknowledges.
Habits findHabits(ArrayRef<const Decl *> Owners, Model &M);

} // namespace clang::embedded_align

#endif
