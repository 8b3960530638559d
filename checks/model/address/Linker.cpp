#include "checks/model/address/Linker.h"
#include "checks/model/address/Instantiation.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

namespace clang::embedded_align {

/// The nodes that applying one summary may copy, nested calls included. This is
/// what ends recursion.
constexpr unsigned SummaryFuel = 400;
/// The chains of calls that are kept apart, and their length.
constexpr unsigned MaxChains = 48, MaxChainLength = 3;

Flow &Linker::flowOf(const Decl &Owner) {
  std::unique_ptr<Flow> &Found = Flows[&Owner];
  if (!Found) {
    Found = std::make_unique<Flow>();
    buildFlow(Owner, Graph, *Found);
  }
  return *Found;
}

const FileIndex &Linker::indexFor(const Decl *Owner) {
  if (!Used)
    Used.emplace(Graph.context(), Bodies, /*WithUnused=*/false);
  if (!Owner || Used->covers(*Owner))
    return *Used;
  return All ? *All : All.emplace(Graph.context(), Bodies, /*WithUnused=*/true);
}

ArrayRef<Guarded> Linker::argumentsAt(Site Call) {
  Flow &Caller = flowOf(*Call.Owner);
  valueIn(Caller, *Call.E, Graph);
  return Caller.Arguments.lookup(Call.E);
}

/// The parameters in the guards of \p Value that are not in the value itself.
static unsigned otherParameters(Guarded Value) {
  constexpr unsigned MaxVisited = 12;
  unsigned Others = 0;
  const Guard *G = Value.When;
  for (unsigned I = 0; G && I < MaxVisited; ++I, G = G->Previous)
    Others |= G->Condition ? G->Condition->Parameters : 0;
  return Others & ~Value.Value->Parameters;
}

/// Whether one of \p Calls may fix the value of one of \p Parameters.
bool Linker::fixesAny(ArrayRef<Site> Calls, unsigned Parameters) {
  for (Site Call : Calls)
    for (auto [Position, Argument] :
         llvm::enumerate(argumentsAt(Call).take_front(16)))
      if (const Node *N = Argument.Value;
          N && Parameters >> Position & 1 && !N->Type.isPointer() &&
          (N->Is == Node::Constant || N->Parameters))
        return true;
  return false;
}

void Linker::splitByCaller(Guarded Value, const Decl &Owner, unsigned Depth,
                           size_t Share, SmallVectorImpl<Guarded> &Out) {
  // One parameter alone has nothing to be kept together with.
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  unsigned Own = Value.Value->Parameters,
           Others = Own ? otherParameters(Value) : 0;
  bool HasSeveral = llvm::popcount(Own) > 1;
  ArrayRef<Site> Calls;
  if (Function && (HasSeveral || Others) && Depth < MaxChainLength)
    Calls = indexFor(Function).callsTo(*Function);
  if (Calls.empty() || Calls.size() > Share ||
      !(HasSeveral || fixesAny(Calls, Others)))
    return Out.push_back(Value);

  auto Apply = [&](ArrayRef<Guarded> Arguments, const Decl *Caller) {
    unsigned Fuel = SummaryFuel;
    Instantiation Call(Graph, Arguments, Fuel);
    SmallVector<Guarded, 2> Copies = Call.copy(Value);
    if (Call.failed())
      return false;
    for (const Guarded &Copy : Copies)
      if (Caller)
        splitByCaller(Copy, *Caller, Depth + 1, Share / Calls.size(), Out);
      else
        Out.push_back(Copy);
    return true;
  };
  size_t Before = Out.size();
  bool Done = all_of(Calls, [&](Site Call) {
    // Unrolling a recursion would only multiply the chains.
    ArrayRef<Guarded> Arguments = argumentsAt(Call);
    return Arguments.empty() ||
           Apply(Arguments, Call.Owner == &Owner ? nullptr : Call.Owner);
  });
  if (Done &&
      (!indexFor(Function).hasUnseenCallers(*Function) || Apply({}, nullptr)))
    return;
  Out.truncate(Before);
  Out.push_back(Value);
}

SmallVector<Guarded, 2> Linker::valuesAt(Site S) {
  SmallVector<Guarded, 2> Values;
  if (Guarded Value = valueIn(flowOf(*S.Owner), *S.E, Graph); Value.Value)
    splitByCaller(Value, *S.Owner, 0, MaxChains, Values);
  return Values;
}

SmallVector<Guarded> Linker::argumentsOf(const Node &Parameter) {
  const auto *Function = dyn_cast<FunctionDecl>(Parameter.Decl);
  if (!Function)
    Function = cast<FunctionDecl>(Parameter.Decl->getDeclContext());
  const FileIndex &Index = indexFor(Function);
  bool IsOpen = Index.hasUnseenCallers(*Function);
  SmallVector<Guarded> Found;
  for (Site Call : Index.callsTo(*Function)) {
    // A call that never runs has no arguments.
    ArrayRef<Guarded> Arguments = argumentsAt(Call);
    if (size_t(Parameter.Value) < Arguments.size() &&
        Arguments[Parameter.Value].Value)
      splitByCaller(Arguments[Parameter.Value], *Call.Owner, 1, MaxChains,
                    Found);
    else
      IsOpen |= !Arguments.empty();
  }
  if (IsOpen)
    Found.push_back({Graph.unknown(Parameter.Type, Parameter.Decl, nullptr)});
  return Found;
}

Node *Linker::contentsOf(Cell Loaded, const Node &Load) {
  const FileIndex &Index = indexFor(Load.Decl);
  Node *&Merged = Cells[{&Index, Loaded.Name, Loaded.Root, Loaded.Offset}];
  if (Merged)
    return Merged;
  FileIndex::Contents Contents = Index.contentsOf(Loaded);
  SmallVector<Guarded> Values;
  if (Contents.IsOpen)
    Values.push_back({Graph.unknown(
        Contents.IsUntyped ? Graph.addressShape(Graph.context().VoidTy)
                           : Load.Type,
        Loaded.Name, nullptr)});
  // An unknown number says all that the known ones could, unless they are
  // addresses.
  if (Contents.IsOpen && Load.Type.Width < Graph.offsetShape().Width)
    Contents = {};
  if (Contents.MayBeZero)
    Values.push_back({Graph.constant(0, Load.Type)});
  for (const FileIndex::Store *S : Contents.Stores) {
    Flow &Owner = flowOf(*S->At.Owner);
    Guarded Stored = valueIn(Owner, *S->At.E, Graph);
    if (!S->IsInitializer)
      Stored = Owner.Stores.lookup(S->At.E);
    if (!Stored.Value)
      continue;
    Node *Value = Graph.pass(Stored.Value, Step::Stored, S->At.E, Loaded.Name);
    Values.push_back({Contents.IsDoubtful ? Graph.doubt(Value) : Value,
                      Graph.departure(Stored.When)});
  }
  Merged = Graph.merge(Values, Load.Type);
  Merged->IsCyclic = true;
  return Merged;
}

SmallVector<Guarded> Linker::storesTo(const Node &Load) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(Load.E)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    const auto *Lambda = dyn_cast_or_null<CXXMethodDecl>(Load.Decl);
    if (Variable && Lambda && Name->refersToEnclosingVariableOrCapture())
      if (const auto *Outer =
              dyn_cast<FunctionDecl>(Lambda->getParent()->getDeclContext())) {
        Guarded Captured = flowOf(*Outer).Captures.lookup(
            {Lambda->getParent(), Variable->getCanonicalDecl()});
        if (Captured.Value)
          return {Captured};
      }
    if (Variable && Variable->hasLocalStorage())
      return {
          {Graph.unknown(Load.Type, Variable, Load.E, /*GaveUp=*/!Load.Decl)}};
  }
  Cell Loaded = cellOf(*Load.E, Graph.context());
  if (!Loaded.Name)
    return {{Graph.unknown(Load.Type, nullptr, Load.E)}};
  return {{contentsOf(Loaded, Load)}};
}

ArrayRef<Guarded> Linker::inputsOf(const Node &N) {
  if (N.Is == Node::Merge)
    return N.Inputs;
  if (auto Known = Inputs.find(&N); Known != Inputs.end())
    return Known->second;
  ArrayRef<Guarded> Found =
      Graph.copy(N.Is == Node::Parameter ? argumentsOf(N) : storesTo(N));
  return Inputs[&N] = Found;
}

Node *Linker::apply(const Node &Call) {
  const Flow &Callee = flowOf(*Call.Decl);
  auto Found = Callee.Results.find(Call.Result);
  if (!Callee.IsComplete || Found == Callee.Results.end())
    return Graph.unknown(Call.Type, Call.Decl, Call.E);
  unsigned Account = Call.Value;
  if (!Account) {
    Accounts.push_back(SummaryFuel);
    Account = Accounts.size();
  }
  unsigned &Fuel = Accounts[Account - 1];
  Fuel -= Fuel != 0;
  Instantiation Summary(Graph, Call.Inputs, Fuel, Account);
  SmallVector<Guarded, 2> Values = Summary.copy(Found->second);
  if (Summary.failed())
    return Graph.unknown(Call.Type, Call.Decl, Call.E, /*GaveUp=*/true);
  bool IsUnguarded =
      Values.size() == 1 && Values.front().When == Call.Inputs.front().When;
  return Graph.pass(IsUnguarded ? Values.front().Value
                                : Graph.merge(Values, Call.Type),
                    Step::Result, Call.E, Call.Decl);
}

Node *Linker::resultOf(const Node &Call) {
  if (Node *Known = Results.lookup(&Call))
    return Known;
  Node *Result = apply(Call);
  return Results[&Call] = Result;
}

} // namespace clang::embedded_align
