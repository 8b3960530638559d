#include "checks/model/program/Placement.h"
#include "checks/model/outside/Outside.h"

namespace clang::embedded_align {

std::optional<uint64_t> linkedAddress(const VarDecl &Variable, Model &M) {
  const Holdings *Told =
      Variable.hasGlobalStorage()
          ? M.get<Outside>().holdingsOf(Entity::in(Variable, Entity::Itself))
          : nullptr;
  if (!Told || Told->Constants.empty())
    return std::nullopt;
  return Told->Constants.front().Value;
}

std::optional<uint64_t> linkedOrigin(const Address &A, Model &M) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(A.From->Decl);
  if (A.From->Is != Origin::Object || !Variable)
    return std::nullopt;
  return linkedAddress(*Variable, M);
}

std::optional<Address> asLinked(const Address &A, Model &M) {
  std::optional<uint64_t> Start = linkedOrigin(A, M);
  if (!Start || A.IsTagged || A.WasRounded)
    return std::nullopt;
  uint64_t Value = *Start + A.Offset, Known = A.Stride.value() - 1;
  Address Linked = A;
  Linked.Bits.Zero |= ~Value & Known;
  Linked.Bits.One |= Value & Known;
  if (Linked.Bits.hasConflict())
    return std::nullopt;
  // No earlier conversion has answered for what only the image shows.
  Linked.Claimed = llvm::Align(1);
  return Linked;
}

} // namespace clang::embedded_align
