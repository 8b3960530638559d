// Gathers what each source knows of a register's side effects, and lets the
// most trustworthy speak.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_SIDEEFFECTS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_EFFECTS_SIDEEFFECTS_H

#include "checks/model/device/PlacedAccess.h"
#include "checks/model/device/effects/Acknowledgements.h"
#include "checks/model/device/effects/Evidence.h"
#include "checks/model/device/effects/RegisterName.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

class SideEffects {
public:
  explicit SideEffects(Model &M);

  /// Whether `of` can find any at some address of \p Write.
  bool arePossible(const SpelledAccess &Write);

  /// Nothing if the register of \p A is like memory, for all that is known.
  std::optional<Evidence> of(const PlacedAccess &A);

private:
  /// Whether its name, or the program's habits, suggest that the register of
  /// \p Write has side effects.
  bool areSuggested(const Access &Write);
  std::optional<Evidence> listed(const RegisterName &Name, bool ByUser);
  std::optional<Evidence> inSvd(const PlacedAccess &A,
                                const RegisterName &Name);
  std::optional<Evidence> paired(const RegisterName &Name);
  std::optional<Evidence> inferred(const RegisterName &Name,
                                   const Access &Write);
  const RegisterHabits *habitsOf(const RegisterName &Name);
  void narrowToBitFields(RegisterTraits &Traits, const FieldDecl *Member);

  Model &M;
  /// The options give some register a side effect.
  bool AreConfigured;
  llvm::BumpPtrAllocator Storage;
  /// Whether the name of each member suggests side effects.
  llvm::DenseMap<const FieldDecl *, bool> Suggestive;
  /// The unit's own functions, and what they do.
  llvm::DenseSet<const Decl *> Roots;
  std::optional<Habits> OfRoots;
  /// A header's function is judged alike in every file, so by itself alone.
  std::pair<const Decl *, Habits> OfOther = {};
};

} // namespace clang::embedded_align

#endif
