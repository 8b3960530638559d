// What an SVD file says of the place of a struct's member. The two are matched
// by name, in any letter case.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVDLAYOUT_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_SVDLAYOUT_H

#include "checks/model/Model.h"
#include "checks/svd/Svd.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringMap.h"

namespace clang::embedded_align {

/// Without an SVD file, it neither confirms nor contradicts.
class SvdLayout {
public:
  explicit SvdLayout(Model &M) : Device(M.settings().Device.get()) {}

  struct Comparison {
    bool IsConfirmed = false;
    /// The nearest register of that name, if none is at the member's address.
    const SvdRegister *Elsewhere = nullptr;
  };

  /// \p Padding is the gap before \p Field, which is at \p Address.
  Comparison compare(const FieldDecl &Field, uint64_t Address,
                     uint64_t Padding);

  /// Whether some peripheral has the two members as far apart as their struct
  /// has. That is all there is to go by without an address.
  bool hasGap(const FieldDecl &Before, const FieldDecl &After) const;

private:
  using Namesakes = SmallVector<const SvdRegister *, 1>;

  ArrayRef<const SvdRegister *> named(StringRef Peripheral, StringRef Name);

  const Svd *Device;
  /// For each peripheral met so far, its registers by name in lower case.
  llvm::StringMap<llvm::StringMap<Namesakes>> Peripherals;
};

} // namespace clang::embedded_align

#endif
