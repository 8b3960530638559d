// Finds a read-modify-write of a register that does not behave like memory.

#include "checks/model/device/Fault.h"
#include "checks/model/device/WriteBack.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"

namespace clang::embedded_align {

/// The bits of the register that \p Emitted loads and then stores unchanged.
static uint64_t keptByCompiler(const PlacedAccess &A, const Lowering &Emitted,
                               bool IsBigEndian) {
  const FieldDecl *BitField = A.Path.bitField();
  if (!BitField)
    return 0;
  uint64_t Kept = 0;
  for (const Piece &Store : Emitted.Stores)
    if (llvm::is_contained(Emitted.Loads, Store))
      Kept |= A.Reaches.maskOf(Store.Offset * 8, Store.Bytes * 8, IsBigEndian);
  BitRange Bits(*BitField);
  return Kept & ~A.Reaches.maskOf(Bits.First % 8, Bits.Count, IsBigEndian);
}

/// The harm in reading a register and writing its \p Kept bits back.
static std::optional<Fault> harmOf(const RegisterTraits &Traits, uint64_t Kept,
                                   bool IsSure) {
  Certainty Is = IsSure ? Certainty::Certain : Certainty::Possible;
  if (Kept & Traits.OneClears)
    return Fault{Fault::ClearsFlags, Is, {}, Kept & Traits.OneClears};
  if (Kept & Traits.OneToggles)
    return Fault{Fault::TogglesFlags, Is, {}, Kept & Traits.OneToggles};
  if (Traits.IsWriteOnly)
    return Fault{Fault::ReadsWriteOnly, Is};
  if (Traits.IsReadSensitive)
    return Fault{Fault::ReadsSensitive, Is};
  return std::nullopt;
}

static std::optional<Fault> inSource(const PlacedAccess &A,
                                     const RegisterTraits &Traits,
                                     bool IsBigEndian, Model &M) {
  uint64_t Object =
      A.Reaches.maskOf(0, M.context().getTypeSize(A.type()), IsBigEndian);
  if (A.Path.bitField() || !Object)
    return std::nullopt;
  unsigned Shift = llvm::countr_zero(Object);
  std::optional<WriteBack> Found =
      findWriteBack(A.Use, (Traits.OneClears | Traits.OneToggles) >> Shift, M);
  if (!Found)
    return std::nullopt;
  std::optional<Fault> Harm =
      harmOf(Traits, (Found->Kept << Shift) & Object, Found->IsSure);
  if (Harm)
    Harm->EarlierRead = Found->EarlierRead;
  return Harm;
}

/// A read that the source does not show: that of a bit-field's container, or of
/// the pieces of a store that GCC splits.
static std::optional<Fault> addedByCompiler(const PlacedAccess &A,
                                            const RegisterTraits &Traits,
                                            bool IsBigEndian) {
  auto HarmOf = [&](const Lowering &Emitted) -> std::optional<Fault> {
    if (Emitted.Loads.empty() ||
        (A.Use.Does == Access::Modify && !A.Path.bitField()))
      return std::nullopt;
    return harmOf(Traits, keptByCompiler(A, Emitted, IsBigEndian),
                  Emitted.IsExact);
  };
  Lowerings Shown = oneOfEach(
      A.Emitted, [&](const Lowering &L) { return HarmOf(L).has_value(); });
  if (Shown.empty())
    return std::nullopt;
  std::optional<Fault> Harm = HarmOf(Shown.front());
  Harm->Shown = std::move(Shown);
  return Harm;
}

std::optional<Fault> findSideEffect(const PlacedAccess &A, Model &M) {
  if (!A.Device || A.Use.Does == Access::Read || A.Emitted.empty())
    return std::nullopt;
  RegisterTraits Traits =
      M.get<Registers>().traitsOf(A.Reaches, A.Path, *A.Device);
  if (Traits.behavesLikeMemory())
    return std::nullopt;
  bool IsBigEndian = M.context().getTargetInfo().isBigEndian();
  std::optional<Fault> Harm = inSource(A, Traits, IsBigEndian, M);
  if (!Harm)
    Harm = addedByCompiler(A, Traits, IsBigEndian);
  // With an unknown index, the register stands for the others of its array.
  if (Harm && (A.Device->Is != Certainty::Certain || !A.At.IsExact))
    Harm->Is = Certainty::Possible;
  return Harm;
}

} // namespace clang::embedded_align
