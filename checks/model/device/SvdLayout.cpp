#include "checks/model/device/SvdLayout.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

static uint64_t offsetOf(const FieldDecl &Field) {
  return Field.getASTContext().getFieldOffset(&Field) / 8;
}

ArrayRef<const SvdRegister *> SvdLayout::named(StringRef Peripheral,
                                               StringRef Name) {
  auto [Entry, IsNew] = Peripherals.try_emplace(Peripheral);
  if (IsNew)
    for (const SvdRegister &Next : Device->Registers)
      if (Next.Name.starts_with(Peripheral) && Next.peripheral() == Peripheral)
        Entry->second[Next.ownName().lower()].push_back(&Next);
  return Entry->second[Name.lower()];
}

SvdLayout::Comparison SvdLayout::compare(const FieldDecl &Field,
                                         uint64_t Address, uint64_t Padding) {
  Comparison Result;
  if (!Device)
    return Result;
  auto Here = Device->overlapping(Address), Neighbours = Here;
  if (Here.empty()) {
    Neighbours =
        Device->overlapping(Address - offsetOf(Field), offsetOf(Field));
    // One peripheral's registers all lead to the same namesakes.
    Neighbours.truncate(std::min<size_t>(Neighbours.size(), 1));
  }
  auto Distance = [&](const SvdRegister *R) {
    return std::max(R->Address, Address) - std::min(R->Address, Address);
  };
  for (const SvdRegister *Neighbour : Neighbours)
    for (const SvdRegister *Named :
         named(Neighbour->peripheral(), Field.getName())) {
      if (Named->Address == Address)
        return {true};
      if (!Result.Elsewhere || Distance(Named) < Distance(Result.Elsewhere))
        Result.Elsewhere = Named;
    }
  // Under another name, a register there and none in the gap confirm it too.
  Result.IsConfirmed = !Result.Elsewhere && !Here.empty() &&
                       Here.front()->Address == Address &&
                       Device->overlapping(Address - Padding, Padding).empty();
  return Result;
}

bool SvdLayout::hasGap(const FieldDecl &Before, const FieldDecl &After) const {
  auto IsNamed = [](const SvdRegister &Register, const FieldDecl &Field) {
    return Register.ownName().equals_insensitive(Field.getName());
  };
  uint64_t Distance = offsetOf(After) - offsetOf(Before);
  return Device &&
         llvm::any_of(Device->Registers, [&](const SvdRegister &Later) {
           return IsNamed(Later, After) &&
                  llvm::any_of(Device->overlapping(Later.Address - Distance),
                               [&](const SvdRegister *Earlier) {
                                 return IsNamed(*Earlier, Before);
                               });
         });
}

} // namespace clang::embedded_align
