#include "checks/model/device/rules/SafeWidths.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/device/SystemSpace.h"
#include "checks/model/device/table/RegisterTable.h"
#include "checks/svd/Svd.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

SafeWidths::SafeWidths(Model &M) : M(M) {
  for (const Region &Range : M.settings().Regions)
    Configured &= Range.Widths;
  if (const Svd *Device = M.settings().Device.get())
    for (const SvdRegister &Next : Device->Registers) {
      unsigned Bytes = Next.Traits->Bytes;
      Configured &= Next.Address & (Bytes - 1) ? 0 : Bytes;
    }
}

/// The size of the register that holds the bit-field, if each compiler accesses
/// just that register, however much it learns of the address.
static std::optional<uint64_t> settledWidth(const Access &BitFieldUse,
                                            const AccessPath &Path, Model &M) {
  AssumedAlignment Assumed = assumedAlignment(Path, M.context(), Compiler::Gcc);
  // Unlike a constant, a variable lets GCC learn its alignment even at -O0.
  const Origin Variable{Origin::Object};
  Address BestAligned = addressAt(Variable, Assumed.Offset);
  Piece Own = M.get<Registers>()
                  .find(Path, BitFieldUse.Object->getType(), BestAligned,
                        {Certainty::Possible})
                  .Extent;
  if (Assumed.plus(Own.Offset).alignment() < Own.Bytes)
    return std::nullopt;
  for (const Lowering &Emitted : lower(BitFieldUse, Path, BestAligned, M))
    for (const Piece &Next : Emitted.all())
      if (!(Next == Own))
        return std::nullopt;
  return Own.Bytes;
}

/// Whether a cast gives the last member along \p Path another type.
static bool convertsMember(const AccessPath &Path) {
  for (const PathLink &Link : llvm::reverse(Path.Links))
    if (Link.Field || Link.converts())
      return Link.converts();
  return false;
}

/// Whether one of the table's memories can be at \p Path, and refuse \p Bytes.
/// Every chip of a family has those, so its named registers must stay cheap.
static bool canBeRefused(const Access &Use, const AccessPath &Path,
                         uint64_t Bytes, Model &M) {
  return llvm::any_of(
      M.get<RegisterTable>().regions(), [&](const Region &Range) {
        if (Range.accepts(Bytes))
          return false;
        if (std::optional<uint64_t> At = Path.constantAddress(M.context()))
          return Range.contains(*At);
        return (!Path.lastField() ||
                Path.lastField()->getType()->isArrayType()) &&
               M.get<AddressAnalysis>().canBeConstant(*Use.Operation.Owner);
      });
}

bool SafeWidths::include(const SpelledAccess &A) const {
  const AccessPath &Path = A.Path;
  const Core &On = M.get<Target>().core();
  std::optional<uint64_t> Bytes = M.get<Target>().sizeOf(A.type());
  if (Path.bitField())
    Bytes = settledWidth(A.Use, Path, M);
  else if (assumedAlignment(Path, M.context()).alignment() < *Bytes)
    return false;
  if (!Bytes || *Bytes > On.WordBytes || !(Configured & *Bytes) ||
      convertsMember(Path) || canBeRefused(A.Use, Path, *Bytes, M))
    return false;
  if (*Bytes >= On.BusBytes)
    return true;
  // A narrow access may be to a lane, or to the word-only system space.
  return Path.lastField() &&
         !(On.IsBaseline && (Path.startsAtInteger() || canBeInCore(A, M)));
}

} // namespace clang::embedded_align
