#include "checks/RegisterSideEffectCheck.h"
#include "checks/model/device/effects/RegisterName.h"
#include "checks/wording/AccessText.h"
#include "checks/wording/Remedies.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align {

/// " (OVERRUN, FRAMING)", or the mask if the flags have no names.
/// Nothing if the whole register is only taken for flags.
static std::string flagsText(const Evidence &Known, WriteEffect Effect,
                             uint64_t Flags) {
  constexpr size_t MaxNames = 4;
  SmallVector<StringRef> Names;
  for (const RegisterTraits::Field &Field : Known.Traits.Fields)
    if (Field.Mask & Flags)
      Names.push_back(Field.Name);
  if (Names.size() > MaxNames)
    return formatv(" ({0} and {1} more)",
                   llvm::join(ArrayRef(Names).take_front(MaxNames - 1), ", "),
                   Names.size() - MaxNames + 1);
  if (!Names.empty())
    return " (" + llvm::join(Names, ", ") + ")";
  if (Known.Is != Evidence::Stated &&
      Known.Traits.Writes[Effect] == ~uint64_t(0))
    return "";
  return " (mask " + hexText(Flags) + ")";
}

/// What goes wrong, and what to do instead.
static std::pair<std::string, StringRef> effectAndCure(const Fault &What) {
  constexpr StringRef
      Shadow = "keep its value in a variable, and write that",
      Zeros = "write just the bits that are meant, or mask the flags out",
      Ones = "write ones to the bits that are to stay";
  if (What.Does == Fault::ReadsWriteOnly)
    return {"reads a write-only register, and writes back an undefined value",
            Shadow};
  if (What.Does == Fault::ReadsSensitive)
    return {"reads a register that changes when it is read", Shadow};
  // In the order of WriteEffect.
  constexpr std::pair<StringRef, StringRef> Texts[] = {
      {"clears any write-one-to-clear flag that is pending", Zeros},
      {"toggles any write-one-to-toggle bit that is set", Zeros},
      {"clears any write-zero-to-clear flag that rises between the read and "
       "the write",
       "write ones to the flags that are to stay, as in '= ~FLAG'"},
      {"toggles any write-zero-to-toggle bit that is clear", Ones},
      {"sets any write-zero-to-set bit that is clear", Ones}};
  if (What.Known->Is == Evidence::Paired)
    return {formatv("{0} every bit that it reads as one",
                    What.Effect == OneClears ? "clears" : "toggles"),
            "write just the bits that are meant"};
  auto [Effect, Cure] = Texts[What.Effect];
  return {Effect.str() + flagsText(*What.Known, What.Effect, What.Flags), Cure};
}

static std::string remedyText(StringRef Register, StringRef Cure) {
  return formatv("replace the read-modify-write of {0}: {1}", Register, Cure);
}

static std::string evidenceText(const Evidence &Known) {
  switch (Known.Is) {
  case Evidence::Stated:
    return "";
  case Evidence::Listed:
    return listedText(formatv("'{0}'", Known.Name).str(), *Known.Row);
  case Evidence::Described:
    return formatv("the descriptions of '{0}' in the SVD file say what a write "
                   "does to these bits",
                   Known.Name);
  case Evidence::Matched:
    return formatv("this is taken for '{0}' of the SVD file, since the names "
                   "and offsets of its struct's members fit",
                   Known.Name);
  case Evidence::Paired:
    return formatv(
        "it is taken for one half of a pair, since '{0}' is declared here",
        Known.Name);
  case Evidence::Acknowledged:
    return "a flag that was just tested is acknowledged here by writing only "
           "that flag, so a one is taken to clear it";
  case Evidence::TestedThenOred:
    return "the bit is found to be set here, so writing a one to it makes "
           "sense only if that clears it";
  }
  llvm_unreachable("every kind has a text");
}

void RegisterSideEffectCheck::describe(const PlacedAccess &A, const Fault &What,
                                       Finding &Out) {
  std::string Name = objectText(A);
  RegisterName Spelled = registerNameOf(A.Use, model());
  const Evidence &Known = *What.Known;
  if (A.Reaches.Described)
    Name = formatv("'{0}'", A.Reaches.Described->Name);
  else if (Spelled.Member && Spelled.Member->getIdentifier())
    Name = formatv("'{0}'", Spelled.Member->getName());
  else if (!Spelled.Macros.empty())
    Name =
        formatv("'{0}'", Known.Is == Evidence::Listed ? StringRef(Known.Name)
                                                      : Spelled.Macros.back());
  auto [Effect, Cure] = effectAndCure(What);
  Out.Message = formatv("read-modify-write of {0} {1}", Name, Effect);
  Out.Does = Harm::WrongData;
  Out.IsConcrete = Known.Is == Evidence::Stated || Known.Is == Evidence::Listed;
  // A register's name stands for all that write it, wherever they are.
  if (Spelled.Member && Spelled.Member->getIdentifier())
    Out.Remedies = {{{}, remedyText("'" + Spelled.dottedName() + "'", Cure)}};
  else if (A.Reaches.Described || !Spelled.Macros.empty())
    Out.Remedies = {{{}, remedyText(Name, Cure)}};
  else
    Out.Remedies = {remedyAt(A.Use.object(), remedyText("the register", Cure))};
  if (What.Shown.empty())
    Out.Message += formatv("; {0}", Cure);
  else
    Out.Message +=
        formatv(": the {0} {1} {2}", actionText(A.Use.Does), objectText(A),
                loweringText(What.Shown, *A.On, A.Reaches.Extent));
  if (What.Does == Fault::RacesWithFlags)
    noteAssumption(Out, Spelled.Member, "a change of a setting in " + Name,
                   "too brief to lose a flag");
  if (What.EarlierRead)
    Out.Notes.push_back(
        {What.EarlierRead->getExprLoc(), "the register is read here"});
  if (Known.Is != Evidence::Stated)
    Out.Notes.push_back(
        {Known.Where.isValid() ? Known.Where : Out.Where, evidenceText(Known)});
  if (What.Effect == ZeroClears && Known.Traits.ReadArmsFlags)
    Out.Notes.push_back(
        {Out.Where,
         "the SVD file gives these flags a 'readAction'; if a zero clears one "
         "only after it was read as set, read the register before that write"});
}

} // namespace clang::embedded_align
