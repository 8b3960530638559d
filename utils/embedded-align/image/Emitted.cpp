#include "utils/embedded-align/image/Emitted.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::embedded_align::tool {

using Copies = llvm::MapVector<const ImageSymbol *, std::vector<Instruction>>;

/// The loads and stores of a line, for each function that has a copy of it.
static Copies transfersOf(const Place &Where, const Firmware &Linked) {
  Copies Found;
  for (const DebugInfo::Row &R :
       Linked.Debug->rowsOf(Where.File, Where.Line, Where.Line))
    for (Instruction &Next : Linked.Code->between(R.Begin, R.End))
      if (Next.Moves && !Next.isHousekeeping())
        if (const ImageSymbol *In =
                Linked.Elf->at(R.Begin, ImageSymbol::Function))
          Found[In].push_back(std::move(Next));
  return Found;
}

/// Whether \p F speaks of narrow accesses, where each copy of its line has only
/// wider ones. The line table may give an instruction to a neighbouring line,
/// so all of each function is searched.
static bool isContradicted(const StoredFinding &F, const Copies &All,
                           const Decoder &Code) {
  StringRef Message = F.Message;
  bool Stores =
      Message.contains("byte store") || Message.contains("halfword store");
  if (!Stores && !Message.contains("byte load") &&
      !Message.contains("halfword load"))
    return false;
  auto IsSameWay = [&](const Instruction &I) {
    return I.Moves && (Stores ? I.Moves->Stores : I.Moves->Loads);
  };
  return llvm::all_of(All, [&](const auto &Copy) {
    const ImageSymbol &In = *Copy.first;
    return llvm::any_of(Copy.second, IsSameWay) &&
           llvm::none_of(Code.between(In.Address, In.Address + In.Size),
                         [&](const Instruction &I) {
                           return IsSameWay(I) && I.Moves->Bytes < 4;
                         });
  });
}

bool holdToInstructions(StoredFinding &F, const Firmware &Linked) {
  constexpr size_t MostShown = 8;
  if (F.HeldBackAccesses ||
      !llvm::is_contained(
          {"embedded-align-packed-volatile", "embedded-align-bitfield-write",
           "embedded-align-access-width", "embedded-align-mmio-copy"},
          StringRef(F.Check)))
    return true;
  Copies All = transfersOf(F.Where, Linked);
  if (All.empty())
    return true;
  if (isContradicted(F, All, *Linked.Code))
    return false;
  ArrayRef<Instruction> First = All.front().second;
  std::string Text = llvm::formatv(
      "in this image, the line's loads and stores, from {0:x}, are ",
      First.front().Address);
  llvm::ListSeparator Separator("; ");
  for (const Instruction &Next : First.take_front(MostShown))
    Text += (StringRef(Separator) + "'" + Next.Text + "'").str();
  if (First.size() > MostShown)
    Text += llvm::formatv("; and {0} more", First.size() - MostShown);
  // A first note would be taken for where the hazard starts.
  if (F.Notes.empty())
    F.Message += "; " + Text;
  else
    F.Notes.push_back({F.Where, std::move(Text)});
  return true;
}

} // namespace clang::embedded_align::tool
