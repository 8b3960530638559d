#include "checks/model/address/Instantiation.h"

namespace clang::embedded_align {

SmallVector<Guarded, 2> Instantiation::copy(ArrayRef<Guarded> Values) {
  SmallVector<Guarded, 2> Copied;
  for (const Guarded &Value : Values) {
    if (failed())
      break;
    if (std::optional<const Guard *> When =
            copy(Value.When, Value.Value->Unknowns))
      Copied.push_back({copy(Value.Value), *When});
  }
  return Copied;
}

std::optional<const Guard *> Instantiation::copy(const Guard *When,
                                                 uint64_t Unknowns) {
  constexpr unsigned MaxVisited = 64, MaxKept = 12;
  SmallVector<const Guard *, MaxKept> Kept;
  for (unsigned I = 0; When && I < MaxVisited && Kept.size() < MaxKept;
       ++I, When = When->Previous)
    if (!When->Condition || When->Condition->Parameters ||
        When->Condition->Unknowns & Unknowns || When->Is == Guard::Partial)
      Kept.push_back(When);

  const Guard *Copied = Arguments.empty() ? nullptr : Arguments.front().When;
  for (const Guard *G : llvm::reverse(Kept)) {
    Node *Condition = copy(G->Condition);
    if (!Condition || Condition->Is != Node::Constant)
      Copied = Graph.guard(Copied, Condition, G->Holds, G->Is, copy(G->Mode));
    else if (G->Is == Guard::Branch && (Condition->Value != 0) != G->Holds)
      return std::nullopt;
  }
  return Copied;
}

Node *Instantiation::copy(Node *N) {
  if (!N || N->Is == Node::Constant || failed() ||
      (N->Is == Node::Source && N->From->Is == Origin::Object))
    return N;
  if (Node *Copied = Copies.lookup(N))
    return Copied;
  --Fuel;
  // A loop may have led back here and made the copy already.
  Node *Copied = copyOnce(*N);
  return Copies.try_emplace(N, Copied).first->second;
}

Node *Instantiation::copyMerge(const Node &N) {
  if (N.IsCyclic) {
    Node *Head = Graph.merge({}, N.Type);
    Head->IsCyclic = true;
    Head->Plays = N.Plays;
    for (auto [Position, Argument] : llvm::enumerate(Arguments))
      if (Argument.Value && Position < 16 && N.Parameters >> Position & 1)
        Head->Parameters |= Argument.Value->Parameters;
    Copies[&N] = Head;
    Head->Inputs = Graph.copy(copy(N.Inputs));
    return Head;
  }
  SmallVector<Guarded, 2> Inputs = copy(N.Inputs);
  if (Inputs.size() == 1 && N.Inputs.size() > 1)
    return Inputs.front().Value;
  Node *Merge = Graph.merge(Inputs, N.Type);
  Merge->EndsLoop = N.EndsLoop;
  return Merge;
}

Node *Instantiation::copyOnce(const Node &N) {
  switch (N.Is) {
  case Node::Parameter:
    if (size_t(N.Value) < Arguments.size() && Arguments[N.Value].Value) {
      Node *Argument = Arguments[N.Value].Value;
      // Without a prototype, an argument need not have the parameter's type.
      return Argument->Type.isPointer() && N.Type.isPointer()
                 ? Argument
                 : Graph.convert(Argument, N.Type);
    }
    return Graph.unknown(N.Type, N.Decl, nullptr);
  case Node::Merge:
    return copyMerge(N);
  case Node::Binary: {
    Node *Left = copy(N.Left);
    return Graph.binary(N.Op, Left, copy(N.Right), N.Type, N.E, N.Decl);
  }
  case Node::Convert:
    return Graph.convert(copy(N.Left), N.Type, N.E);
  case Node::Pass:
    return Graph.pass(copy(N.Left), Step::Kind(N.Value), N.E, N.Decl);
  default:
    break;
  }
  // An unknown is a new one in each call.
  Node Copied = N;
  Copied.Unknowns = 0;
  Copied.Parameters = 0;
  Copied.Left = copy(N.Left);
  if (N.Is == Node::Call) {
    Copied.Value = Account;
    Copied.Inputs = Graph.copy(N.Inputs);
    const Guard *When =
        copy(N.Inputs.front().When, N.Unknowns).value_or(nullptr);
    for (Guarded &Argument : Copied.Inputs)
      Argument = {copy(Argument.Value), When};
  }
  return Graph.make(Copied);
}

} // namespace clang::embedded_align
