#include "checks/model/address/Trace.h"
#include "checks/model/Cell.h"
#include "checks/model/address/ValueGraph.h"

namespace clang::embedded_align {

Entity entityOf(const Node &N) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(N.Owner);
  // The later positions are what cursors point to.
  return N.Is == Node::Parameter && N.Position <= Function->getNumParams()
             ? Entity::argumentOf(*Function, N.Position)
             : Entity();
}

static llvm::KnownBits bitsOf(const Node &N, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  if (Depth < MaxDepth && N.Is == Node::Binary)
    return applyOperator(N.Op, bitsOf(*N.Left, Depth + 1),
                         bitsOf(*N.Right, Depth + 1), N.Type);
  if (Depth < MaxDepth && N.Is == Node::Convert)
    return fitBits(bitsOf(*N.Left, Depth + 1), N.Type);
  return ownBits(N);
}

Trace traceOf(const Node *Value) {
  constexpr unsigned MaxSteps = 32, MaxBits = 15;
  Trace Found;
  if (!Value)
    return Found;
  if (!Value->Type.isPointer()) {
    if (Value->Is == Node::Constant)
      Found.Value = Value->Value;
    Found.Alignment = llvm::Align(
        1ULL << std::min(bitsOf(*Value).countMinTrailingZeros(), MaxBits));
  }
  bool IsBase = true;
  for (unsigned Steps = 0; Steps < MaxSteps; ++Steps, Value = Value->Left) {
    if (Value->is(BO_Add) || Value->is(BO_Sub) || Value->Is == Node::Repeat)
      IsBase = false;
    else if (Value->Is == Node::Convert)
      IsBase &= Value->isCopy() || Value->Type.Width == Value->Left->Type.Width;
    else if (Value->Is != Node::Pass && Value->Is != Node::Assume)
      break;
  }
  if (Value->Is == Node::Source) {
    Found.Base = Value->Object ? Entity::in(*Value->Object, Entity::Itself)
                               : Value->From->Supplier;
  } else if (Value->Is == Node::Load) {
    if (const ValueDecl *Named = sharedName(*Value->E))
      Found.Base = Entity::heldBy(*Named);
  } else {
    Found.Base = entityOf(*Value);
  }
  Found.IsBase = IsBase && Found.Base && Found.Base.Slot != Entity::Itself;
  return Found;
}

} // namespace clang::embedded_align
