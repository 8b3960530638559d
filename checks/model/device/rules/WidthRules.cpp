// Compares what a compiler emits with the register that it is meant for.

#include "checks/model/device/rules/DeviceRule.h"
#include "checks/model/device/rules/SafeWidths.h"
#include "clang/AST/ASTContext.h"

using llvm::Align;

namespace clang::embedded_align {

using WidthVerdict = std::optional<Fault::Kind>;

/// The fault that \p Judge finds in any of the lowerings of \p A.
static std::optional<Fault>
judgeEach(const PlacedAccess &A, Certainty AtMost,
          llvm::function_ref<WidthVerdict(const Lowering &)> Judge) {
  Lowerings Shown = oneOfEach(
      A.Emitted, [&](const Lowering &L) { return Judge(L).has_value(); });
  if (Shown.empty())
    return std::nullopt;
  bool IsExact = llvm::any_of(Shown, std::mem_fn(&Lowering::IsExact));
  return Fault{*Judge(Shown.front()),
               IsExact ? AtMost : std::min(AtMost, Certainty::Possible), Shown};
}

/// How \p Emitted differs from accesses to just the bytes \p Wanted.
static WidthVerdict mismatch(const Lowering &Emitted, const Piece &Wanted) {
  for (const Pieces *Kind : {&Emitted.Stores, &Emitted.Loads})
    for (const Piece &Next : *Kind) {
      if (Next == Wanted)
        continue;
      if (Next.IsPair || !llvm::all_equal(*Kind))
        return Fault::Split;
      if (Next.Bytes == Wanted.Bytes)
        return Fault::Straddles;
      return Next.Bytes < Wanted.Bytes ? Fault::Narrower : Fault::Wider;
    }
  return std::nullopt;
}

static std::optional<Fault> judgeBitField(const PlacedAccess &A) {
  return judgeEach(A, A.Device->Is, [&](const Lowering &Emitted) {
    return mismatch(Emitted, A.Reaches.Extent);
  });
}

static bool writesBitField(const SpelledAccess &A, Model &) {
  return A.Path.bitField() && A.Use.Does != Access::Read;
}

/// A volatile bit-field is suspected for its width, as any other access is.
static bool isPlain(const SpelledAccess &A, Model &) { return !A.isVolatile(); }

static std::optional<Fault> findBitFieldWrite(const PlacedAccess &A, Model &) {
  // Without `volatile`, no width can be claimed, not even the right one.
  if (!A.isVolatile())
    return Fault{Fault::Narrower, std::min(A.Device->Is, Certainty::Possible)};
  return judgeBitField(A);
}

const DeviceRule BitFieldWriteRule = {DeviceRule::OnDevices, writesBitField,
                                      isPlain, findBitFieldWrite};

std::optional<Packing> underAligningPacking(const AccessPath &Path,
                                            QualType Type, Model &M) {
  AssumedAlignment Assumed = assumedAlignment(Path, M.context());
  if (!Assumed.PackedBy || !Type->isScalarType())
    return std::nullopt;
  uint64_t Natural = std::min<uint64_t>(
      M.context().getTypeAlignInChars(Type.getCanonicalType()).getQuantity(),
      M.get<Target>().core().WordBytes);
  return Assumed.alignment() < Natural ? Assumed.PackedBy : std::nullopt;
}

static bool isPackedVolatile(const SpelledAccess &A, Model &M) {
  return A.isVolatile() && underAligningPacking(A.Path, A.type(), M);
}

/// Whether the packed member is plainly data in RAM, for which a program packs
/// knowingly. One volatile member among plain ones is no register. Nor is a
/// variable, though it can still tear on a core that needs the access split.
static bool isPackedData(const PlacedAccess &A, Model &M) {
  if (!A.On->IsStrict && A.At.From->Is == Origin::Object)
    return !A.Device || A.Device->Is == Certainty::Assumed;
  return !A.Device && A.Path.lastField()->getType().isVolatileQualified() &&
         llvm::none_of(A.Path.Links, [&](const PathLink &Link) {
           return Link.Field &&
                  M.get<DeviceMap>().isRegisterBlock(A.Path.typeBefore(Link),
                                                     /*ArraysAreGaps=*/true);
         });
}

static std::optional<Fault> findPackedVolatile(const PlacedAccess &A,
                                               Model &M) {
  bool IsBitField = A.Path.bitField();
  if (IsBitField && !A.Device)
    return std::nullopt;

  bool MayHeal = A.At.From->Is == Origin::Constant &&
                 M.get<Target>().optimises(A.Use.Operation.Owner);
  // An Arm core that allows the access does not need the split, which is then
  // a quirk of one GCC.
  bool IsQuirk = A.On->Is == Core::Arm && !A.On->IsStrict;
  Certainty AtMost = IsBitField           ? A.Device->Is
                     : isPackedData(A, M) ? Certainty::Assumed
                                          : Certainty::Certain;
  if (MayHeal || IsQuirk)
    AtMost = std::min(AtMost, Certainty::Possible);
  Piece Whole{0, M.get<Target>().sizeOf(A.type())};
  std::optional<Fault> Found =
      judgeEach(A, AtMost, [&](const Lowering &Emitted) -> WidthVerdict {
        if (!Emitted.AvoidsUnaligned || (IsBitField && !Emitted.isSplit()))
          return std::nullopt;
        return IsBitField ? Fault::Split : mismatch(Emitted, Whole);
      });
  if (Found || IsBitField)
    return Found;
  return judgeEach(A, std::min(AtMost, Certainty::Possible),
                   [](const Lowering &) { return Fault::Tolerated; });
}

const DeviceRule PackedVolatileRule = {DeviceRule::Anywhere, isPackedVolatile,
                                       nullptr, findPackedVolatile};

/// Whether a conversion claimed an alignment that the address may not have.
/// That conversion has the finding, whatever follows from it.
static bool followsBadConversion(const PlacedAccess &A, Model &M) {
  // GCC's assumption is the one that believes every cast.
  Align Claimed =
      std::min(assumedAlignment(A.Path, M.context(), Compiler::Gcc).alignment(),
               M.context().getTypeAlignInChars(A.type()).getAsAlign());
  return !A.Path.bitField() &&
         (A.At.isMisaligned(Claimed) ||
          (assumedAlignment(A.Path, M.context()).alignment() < Claimed &&
           A.At.alignment() < Claimed));
}

/// What the bus itself refuses, whichever register is behind it.
static WidthVerdict refusedByBus(const PlacedAccess &A,
                                 const Lowering &Emitted) {
  for (const Piece &Next : Emitted.all()) {
    if (A.Device->In && !A.Device->In->accepts(Next.Bytes))
      return Fault::ForbiddenWidth;
    std::optional<uint64_t> Remainder = A.At.remainder(Align(Next.Bytes));
    if (Remainder && !Next.IsPair && (*Remainder + Next.Offset) % Next.Bytes)
      return Fault::Unaligned;
  }
  return std::nullopt;
}

static WidthVerdict scalarMismatch(const PlacedAccess &A,
                                   const Lowering &Emitted, uint64_t Bytes) {
  // The 16-bit registers of an AVR latch one byte while the other is accessed.
  if (A.On->Is == Core::Avr && Bytes == 2)
    return std::nullopt;
  WidthVerdict Found = mismatch(Emitted, A.Reaches.Extent);
  if (Found != Fault::Narrower)
    return Found;
  // A narrow access at a register's own address is how many FIFOs are told to
  // take one byte. A range that lists its widths has lanes that work.
  const Region *In = A.Device->In;
  bool IsAtOwnAddress = A.Reaches.Extent.Offset == 0 && !A.Reaches.IsIndexed;
  if (IsAtOwnAddress || (In && In->Widths != Region::AnyWidth))
    return std::nullopt;
  return Found;
}

static bool isInline(const SpelledAccess &A, Model &) { return !A.IsCall; }

static bool canHaveWrongWidth(const SpelledAccess &A, Model &M) {
  if (A.isVolatile() && !A.isCopy())
    return !M.get<SafeWidths>().include(A);
  return A.Path.startsAtInteger() || underAligningPacking(A.Path, A.type(), M);
}

static std::optional<Fault> findWrongWidth(const PlacedAccess &A, Model &M) {
  if (A.Emitted.empty() || followsBadConversion(A, M))
    return std::nullopt;
  if (std::optional<Fault> Refused =
          judgeEach(A, A.Device->Is, [&](const Lowering &Emitted) {
            return refusedByBus(A, Emitted);
          })) {
    // The table goes by the name of a macro.
    if (Refused->Does == Fault::ForbiddenWidth && A.Device->In->Listed)
      Refused->Is = std::min(Refused->Is, Certainty::Possible);
    return Refused;
  }
  if (!A.isVolatile())
    return std::nullopt;
  if (A.Path.bitField())
    return judgeBitField(A);
  uint64_t Bytes = M.get<Target>().sizeOf(A.type());
  return judgeEach(A, A.Device->Is, [&](const Lowering &Emitted) {
    return scalarMismatch(A, Emitted, Bytes);
  });
}

const DeviceRule AccessWidthRule = {DeviceRule::OnDevices, isInline,
                                    canHaveWrongWidth, findWrongWidth};

} // namespace clang::embedded_align
