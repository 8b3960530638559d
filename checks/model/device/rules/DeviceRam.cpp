#include "checks/model/device/rules/DeviceRam.h"
#include "checks/model/Types.h"
#include "checks/model/program/Placement.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Whether the copy \p A covers whole words, which leaves no reason for an
/// access that is not aligned. `memcpy` aligns its stores, and not its loads.
static bool coversWords(const PlacedAccess &A, const Fault &Found, Model &M) {
  llvm::Align Word(A.On->WordBytes);
  std::optional<Address> Linked = asLinked(A.At, M);
  if (!Linked || Linked->alignment() < Word)
    return false;
  if (Found.Does != Fault::LibraryCall)
    return isAligned(Word, sizeOf(A.type(), M.context()).value_or(1));
  const auto *Call = cast<CallExpr>(A.Use.Operation.E);
  if (A.Use.Does != Access::Write)
    return false;
  const Expr *Length = Call->getArg(Call->getNumArgs() - 1);
  Expr::EvalResult Folded;
  return Length->getType()->isIntegerType() &&
         Length->EvaluateAsInt(Folded, M.context()) &&
         Folded.Val.getInt().countr_zero() >= Log2(Word);
}

bool isHarmlessInDeviceRam(const PlacedAccess &A, const DeviceRule &Broken,
                           const Fault &Found, Model &M) {
  if (!A.Device || !linkedOrigin(A.At, M) || isLinkedLabel(*A.At.From) ||
      M.context().getBaseElementType(A.At.From->Type).isVolatileQualified() ||
      (A.Device->In && !A.Device->In->accepts(1)))
    return false;
  if (&Broken == &CopyRule)
    return A.Path.bitField() || coversWords(A, Found, M);
  return &Broken != &PackedVolatileRule && Found.Does != Fault::Unaligned &&
         Found.Does != Fault::ForbiddenWidth;
}

} // namespace clang::embedded_align
