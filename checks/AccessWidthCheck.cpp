#include "checks/AccessWidthCheck.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/AddressNotes.h"
#include "checks/wording/PackingNote.h"
#include "checks/wording/Remedies.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

/// "16-bit and 32-bit".
static std::string widthsText(const Region &Range) {
  SmallVector<std::string> Widths;
  for (unsigned Bytes : {1, 2, 4, 8})
    if (Range.accepts(Bytes))
      Widths.push_back(formatv("{0}-bit", Bytes * 8));
  return listText(Widths);
}

static std::string rangeText(const Region &Range) {
  return hexText(Range.First) + "-" + hexText(Range.Last);
}

static Remedy remedyFor(const PlacedAccess &A, const Fault &What) {
  if (What.Does == Fault::ForbiddenWidth)
    return {{},
            formatv("make only {0} accesses to {1}", widthsText(*A.Device->In),
                    rangeText(*A.Device->In))};
  if (A.Path.bitField())
    return wholeRegisterRemedy(A);
  std::string Action = formatv("access {0} ", objectText(A));
  if (What.Does == Fault::Unaligned)
    Action += "at an aligned address";
  else if (What.Does == Fault::Split)
    Action += "in explicit parts, in the order that the device needs";
  else
    Action += "at the address and width of " + registerText(A.Reaches);
  if (const FieldDecl *Field = A.Path.lastField();
      Field && !A.Path.Links.back().converts())
    return {Field->getLocation(), Action};
  return remedyAt(A.Use.object(), Action);
}

static std::string problemText(const PlacedAccess &A, const Fault &What) {
  std::string Named;
  if (A.Reaches.Described)
    Named = formatv("(register '{0}') ", A.Reaches.Described->Name);
  if (What.Does == Fault::ForbiddenWidth)
    return formatv("{0}is in the range {1}, which accepts only {2} accesses",
                   Named, rangeText(*A.Device->In), widthsText(*A.Device->In));
  if (What.Does == Fault::Unaligned)
    return formatv("{0}is unaligned, which {1} in device memory", Named,
                   A.On->IsCortexM && A.Device->In ? "faults" : "can fault");
  if (What.Does == Fault::Split && !A.Path.bitField())
    return Named + "takes more than one bus access, so its value can tear";
  if (What.Does == Fault::Narrower && !A.Path.bitField())
    return "reaches one lane of " + registerText(A.Reaches);
  return mismatchText(A, What);
}

void AccessWidthCheck::describe(const PlacedAccess &A, const Fault &What,
                                Finding &Out) {
  Out.Message = formatv("{0} {1} {2}: it {3}", actionText(A.Use.Does),
                        objectText(A), problemText(A, What),
                        loweringText(What.Shown, *A.On, A.Reaches.Extent));
  if (What.Does == Fault::Unaligned)
    Out.Does = Harm::Stops;
  Out.Remedies = {remedyFor(A, What)};
  if (std::optional<Packing> Packed =
          underAligningPacking(A.Path, A.type(), model()))
    Out.Notes.push_back(packingNote(*Packed, model()));
  else if (const FieldDecl *BitField = A.Path.bitField())
    Out.Notes.push_back({BitField->getLocation(),
                         formatv("{2}access the whole {0}-bit register, and "
                                 "use '{1}' in a copy of it",
                                 A.Reaches.Extent.Bytes * 8,
                                 BitField->getName(), growthText(A))});
  else if (const FieldDecl *Field =
               A.Reaches.Scalar ? A.Reaches.Scalar : A.Path.lastField())
    Out.Notes.push_back(
        {Field->getLocation(),
         formatv("'{0}' is declared here as {1}", Field->getName(),
                 quoted(Field->getType(), model().context()))});
  if (What.Does == Fault::ForbiddenWidth && A.Device->In->Listed)
    Out.Notes.push_back(
        {Out.Where, listedText("this memory", *A.Device->In->Listed)});
}

} // namespace clang::embedded_align
