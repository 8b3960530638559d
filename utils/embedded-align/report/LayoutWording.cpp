#include "utils/embedded-align/report/LayoutWording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

std::string summarize(const StructLayout &Struct) {
  std::string Text = formatv("{0}, aligned to {1}",
                             counted(Struct.Size, "byte"), Struct.Align);
  if (Struct.IsPacked)
    Text += ", packed";
  if (uint64_t Bits = Struct.paddingBits())
    Text += ", " + bitsInWords(Bits) + " of padding";
  return Text;
}

std::string offsetInWords(const LayoutPart &S) {
  if (S.Is != LayoutPart::BitField && S.BitOffset % 8 == 0)
    return llvm::utostr(S.BitOffset / 8);
  return formatv("{0}:{1}", S.BitOffset / 8, S.BitOffset % 8);
}

std::string slotInWords(const LayoutPart &S) {
  if (S.isPadding())
    return S.Is == LayoutPart::Hole ? "(hole)" : "(tail padding)";
  if (S.Type.empty())
    return S.Name;
  return (S.Name.empty() ? "(unnamed)" : S.Name) + ": " + S.Type;
}

std::string remarkOn(const LayoutPart &S) {
  if (S.Is == LayoutPart::BitField)
    return formatv("in the {0}-byte container at {1}", S.ContainerSize,
                   S.ContainerOffset);
  if (S.isMisaligned())
    return formatv("misaligned: needs {0}, has {1}", S.NaturalAlign, S.Align);
  return "";
}

std::string adviceOn(const StructLayout &Struct) {
  StringRef Doubt =
      Struct.HasUntriedOrders ? "; not every order was tried" : "";
  if (Struct.Smaller)
    return formatv("saves {0} ({1} instead of {2}) in the order: {3}{4}",
                   counted(Struct.Size - Struct.Smaller->Size, "byte"),
                   Struct.Smaller->Size, Struct.Size,
                   llvm::join(Struct.Smaller->Members, ", "), Doubt);
  if (Struct.HasUntriedOrders)
    return ("no smaller order was found" + Doubt).str();
  if (Struct.paddingBits() < 8 || !(Struct.IsRegisterMap || Struct.IsPacked))
    return "";
  return Struct.IsRegisterMap
             ? "no other order is offered: it may be a register map"
             : "no other order is offered: it is packed";
}

} // namespace clang::embedded_align::tool
