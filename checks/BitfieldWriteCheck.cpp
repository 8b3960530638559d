#include "checks/BitfieldWriteCheck.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/PackingNote.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

BitfieldWriteCheck::BitfieldWriteCheck(StringRef Name,
                                       const std::shared_ptr<Session> &Shared)
    : DeviceCheck(Name, Shared),
      StrictMode(readSwitch(Shared->Context, Name, "StrictMode")) {}

void BitfieldWriteCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Out) {
  DeviceCheck::storeOptions(Out);
  Options.store(Out, "StrictMode", llvm::toStringRef(StrictMode));
}

/// The statement that does the write at the register's own width.
static std::string fullWidthText(const PlacedAccess &A, bool IsBigEndian) {
  BitRange Bits(*A.Path.bitField());
  uint64_t Mask = A.Reaches.maskOf(Bits.First % 8, Bits.Count, IsBigEndian);
  if (uint64_t(llvm::popcount(Mask)) < Bits.Count)
    return "it spans more than one register; declare a field for each";
  StringRef Name = A.Reaches.Scalar ? A.Reaches.Scalar->getName() : "reg";
  return formatv("{5}write the whole {0}-bit register instead: '{1} = ({1} & "
                 "~{2}{3}) | (((uint{0}_t)value << {4}) & {2}{3})'",
                 A.Reaches.Extent.Bytes * 8, Name, hexText(Mask),
                 A.Reaches.Extent.Bytes > 4 ? "ull" : "u",
                 llvm::countr_zero(Mask), growthText(A));
}

void BitfieldWriteCheck::addNotes(const PlacedAccess &A, Finding &Out) {
  Out.Remedies = {wholeRegisterRemedy(A)};
  SourceLocation Field = A.Path.bitField()->getLocation();
  Out.Notes.push_back(
      {Field,
       fullWidthText(A, model().context().getTargetInfo().isBigEndian())});
  if (std::optional<Packing> Packed =
          underAligningPacking(A.Path, A.type(), model()))
    Out.Notes.push_back(packingNote(*Packed, model()));
  if (A.Reaches.IsAssumed)
    Out.Notes.push_back(
        {Field, "the register is taken to be as wide as the bus; if it is not, "
                "put its bit-fields in a union with a scalar of its width"});
}

void BitfieldWriteCheck::describe(const PlacedAccess &A, const Fault &What,
                                  Finding &Out) {
  Out.Message = formatv("{0} {1} ", actionText(A.Use.Does), objectText(A));
  if (A.isVolatile())
    Out.Message += formatv("{0}: it {1}", mismatchText(A, What),
                           loweringText(What.Shown, *A.On, A.Reaches.Extent));
  else
    Out.Message += formatv("is not volatile, so on {0} the optimiser may reach "
                           "{1} at any width",
                           A.On->Name, registerText(A.Reaches));
  addNotes(A, Out);
}

ArrayRef<const Expr *>
BitfieldWriteCheck::candidatesIn(const Decl &Owner) const {
  return StrictMode ? model().get<Code>().operationsOf(Owner)
                    : DeviceCheck::candidatesIn(Owner);
}

void BitfieldWriteCheck::inspect(Site Operation) {
  DeviceCheck::inspect(Operation);
  if (!StrictMode)
    return;

  std::optional<Access> Use = accessAt(Operation);
  if (!Use || Use->Does == Access::Read || !Use->Object->refersToBitField() ||
      faults().at(Operation))
    return;
  for (const PlacedAccess &A : faults().place(*Use)) {
    if (!A.Device || !A.Path.bitField() || A.Emitted.empty())
      continue;
    Lowerings Shown =
        oneOfEach(A.Emitted, [](const Lowering &) { return true; });
    Finding Out{
        Use->Object->getExprLoc(), A.Device->Is,
        formatv("{0} {1} leaves the access to {2} to the compiler: it {3}",
                actionText(Use->Does), objectText(A), registerText(A.Reaches),
                loweringText(Shown, *A.On, A.Reaches.Extent))};
    addNotes(A, Out);
    report(Out);
  }
}

} // namespace clang::embedded_align
