#include "checks/RegisterSideEffectCheck.h"
#include "checks/AccessText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

/// "OVERRUN, FRAMING", or the mask if the flags have no names or too many.
static std::string flagsText(const Register &Reached, uint64_t Flags) {
  constexpr size_t MaxNames = 4;
  SmallVector<StringRef> Names;
  if (Reached.Described)
    for (const RegisterTraits::Field &Field : Reached.Described->Traits->Fields)
      if (Field.Mask & Flags)
        Names.push_back(Field.Name);
  if (Names.empty() || Names.size() > MaxNames)
    return "mask " + hexText(Flags);
  return llvm::join(Names, ", ");
}

static std::string harmText(const PlacedAccess &A, const Fault &What) {
  switch (What.Does) {
  case Fault::ClearsFlags:
    return formatv("clears any write-one-to-clear flag that is pending ({0})",
                   flagsText(A.Reaches, What.Flags));
  case Fault::TogglesFlags:
    return formatv("toggles any write-one-to-toggle bit that is set ({0})",
                   flagsText(A.Reaches, What.Flags));
  case Fault::ReadsWriteOnly:
    return "reads a write-only register, and writes back an undefined value";
  default:
    return "reads a register that changes when it is read";
  }
}

void RegisterSideEffectCheck::describe(const PlacedAccess &A, const Fault &What,
                                       Finding &Out) {
  std::string Name = objectText(A);
  if (A.Reaches.Described)
    Name = formatv("'{0}'", A.Reaches.Described->Name);
  Out.Message =
      formatv("read-modify-write of {0} {1}", Name, harmText(A, What));
  if (!What.Shown.empty())
    Out.Message +=
        formatv(": the {0} {1} {2}", actionText(A.Use.Does), objectText(A),
                loweringText(What.Shown, *A.On, A.Reaches.Extent));
  else if (What.Flags)
    Out.Message +=
        "; write just the bits that are meant, or mask the flags out";
  else
    Out.Message += "; keep its value in a variable, and write that";
  if (What.EarlierRead)
    Out.Notes.push_back(
        {What.EarlierRead->getExprLoc(), "the register is read here"});
}

} // namespace clang::embedded_align
