// Finds a read-modify-write of a register that does not behave like memory.

#include "checks/model/device/effects/SideEffects.h"
#include "checks/model/device/effects/WriteBack.h"
#include "checks/model/device/rules/DeviceRule.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"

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
  for (auto [Effect, Mask] : llvm::enumerate(Traits.Writes))
    if (Kept & Mask)
      return Fault{
          Fault::ChangesFlags, Is, {}, Kept & Mask, WriteEffect(Effect)};
  if (Traits.IsWriteOnly)
    return Fault{Fault::ReadsWriteOnly, Is};
  if (Traits.IsReadSensitive)
    return Fault{Fault::ReadsSensitive, Is};
  return std::nullopt;
}

/// Whether an AVR makes the write with `sbi` or `cbi`. Where such a register
/// has flags, those instructions touch only their own bit.
static bool becomesBitInstruction(const PlacedAccess &A, uint64_t Changed,
                                  Model &M) {
  constexpr uint64_t EndOfBitAddressable = 0x40;
  return A.On->Is == Core::Avr && A.Device->Address &&
         *A.Device->Address < EndOfBitAddressable &&
         llvm::has_single_bit(Changed) &&
         M.get<Target>().optimises(A.Use.Operation.Owner);
}

static std::optional<Fault> inSource(const PlacedAccess &A,
                                     const Evidence &Known, bool IsBigEndian,
                                     Model &M) {
  uint64_t Object =
      A.Reaches.maskOf(0, M.context().getTypeSize(A.type()), IsBigEndian);
  if (A.Path.bitField() || !Object)
    return std::nullopt;
  unsigned Shift = llvm::countr_zero(Object);
  const WriteEffects &Writes = Known.Traits.Writes;
  // The flags that were seen stand for the rest, which cannot be told from
  // settings.
  uint64_t Flags = Known.SeenFlags ? Known.SeenFlags
                                   : Writes[OneClears] | Writes[OneToggles];
  std::optional<WriteBack> Found = findWriteBack(A.Use, Flags >> Shift, M);
  if (!Found || becomesBitInstruction(A, Found->Set | Found->Cleared, M))
    return std::nullopt;
  uint64_t Kept = (Found->Kept << Shift) & Object;
  uint64_t Cleared = Found->Cleared << Shift;
  if (Known.SeenFlags && !(Known.SeenFlags & ~Cleared))
    return std::nullopt;
  // Bits that only toggle are given a value by writing back what they hold,
  // exclusive-ored with it. Code that does so masks the other such bits out.
  if (A.Use.Does == Access::Write && Cleared & Writes[OneToggles])
    Kept &= ~Writes[OneToggles];
  std::optional<Fault> Harm = harmOf(Known.Traits, Kept, Found->IsSure);
  if (!Harm)
    return std::nullopt;
  Harm->EarlierRead = Found->EarlierRead;
  // A flag is lost only if it rises within a few cycles. That is a real risk
  // where flags are acknowledged, and seldom where a setting is changed.
  uint64_t Changed = (Found->Set | Found->Cleared) << Shift;
  if (Harm->Effect == ZeroClears && Known.Is != Evidence::Stated && Changed &&
      !(Changed & Writes[ZeroClears])) {
    Harm->Does = Fault::RacesWithFlags;
    Harm->Is = Certainty::Assumed;
  }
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

/// Whether \p Known shows that the address is a device's, where nothing else
/// does.
static bool isSignOfRegister(const Evidence &Known) {
  // Data sheets write in capitals. A program may gather `to_set` and
  // `to_clear`.
  if (Known.Is == Evidence::Paired)
    return llvm::none_of(Known.Name, llvm::isLower);
  return Known.Is != Evidence::Acknowledged &&
         Known.Is != Evidence::TestedThenOred;
}

static bool writes(const SpelledAccess &A, Model &) {
  return A.Use.Does != Access::Read;
}

static bool canHaveSideEffect(const SpelledAccess &A, Model &M) {
  return A.isVolatile() && !A.isCopy() &&
         (A.Path.bitField() || A.Use.Does == Access::Modify ||
          findWriteBack(A.Use, /*Flags=*/0, M)) &&
         M.get<SideEffects>().arePossible(A);
}

static std::optional<Fault> findSideEffect(const PlacedAccess &A, Model &M) {
  if (A.Emitted.empty())
    return std::nullopt;
  std::optional<Evidence> Known = M.get<SideEffects>().of(A);
  if (!Known)
    return std::nullopt;
  bool IsBigEndian = M.context().getTargetInfo().isBigEndian();
  std::optional<Fault> Harm = inSource(A, *Known, IsBigEndian, M);
  if (!Harm)
    Harm = addedByCompiler(A, Known->Traits, IsBigEndian);
  if (!Harm)
    return std::nullopt;
  // With an unknown index, the register stands for the others of its array.
  if (Known->Is != Evidence::Stated || A.Device->Is != Certainty::Certain ||
      !A.At.IsExact ||
      (Harm->Effect == ZeroClears && Known->Traits.ReadArmsFlags))
    Harm->Is = std::min(Harm->Is, Certainty::Possible);
  if (A.Device->Is == Certainty::Assumed && !isSignOfRegister(*Known))
    Harm->Is = Certainty::Assumed;
  Harm->Known = std::move(Known);
  return Harm;
}

const DeviceRule SideEffectRule = {DeviceRule::OnDevices, writes,
                                   canHaveSideEffect, findSideEffect};

} // namespace clang::embedded_align
