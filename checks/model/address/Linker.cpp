#include "checks/model/address/Linker.h"
#include "checks/model/UsedCode.h"
#include "checks/model/address/Trace.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

namespace clang::embedded_align {

Flow &Linker::flowOf(const Decl &Owner) {
  std::unique_ptr<Flow> &Found = Shared.Flows[&Owner];
  if (!Found)
    Found = std::make_unique<Flow>(Owner, M);
  return *Found;
}

const FileIndex &Linker::index() {
  return Shared.Used
             ? *Shared.Used
             : Shared.Used.emplace(M.context(), M.get<Code>(),
                                   M.get<UsedCode>().all().getArrayRef());
}

const FileIndex &Linker::indexFor(const Decl &Owner) {
  if (M.get<UsedCode>().all().contains(&Owner))
    return index();
  return Shared.All
             ? *Shared.All
             : Shared.All.emplace(M.context(), M.get<Code>(),
                                  M.get<UsedCode>().withUnused().getArrayRef());
}

ArrayRef<ArrayRef<Guarded>> Linker::callsTo(const Decl &Function) {
  auto [Known, IsNew] = Calls.try_emplace(&Function);
  if (!IsNew)
    return Known->second;
  const FileIndex &Index = indexFor(Function);
  const auto &Callee = cast<FunctionDecl>(Function);
  bool IsOpen = Index.hasUnseenCallers(Callee);
  SmallVector<Site> Sites(Index.callsTo(Callee));
  size_t Direct = Sites.size();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  if (Index.escapes(Callee) || (Method && Method->size_overridden_methods())) {
    if (!Shared.Indirect)
      Shared.Indirect.emplace(M.get<UsedCode>().all().getArrayRef(), M);
    llvm::append_range(Sites, Shared.Indirect->callsTo(Callee));
  }
  for (auto [Position, Call] : llvm::enumerate(Sites)) {
    Flow &Caller = flowOf(*Call.Owner);
    Caller.valueOf(*Call.E);
    // A call that never runs has no arguments.
    MutableArrayRef<Guarded> Arguments =
        Caller.Graph.copy(Caller.Arguments.lookup(Call.E));
    if (Arguments.empty()) {
      IsOpen |= Call.E->containsErrors();
      continue;
    }
    // The object of a virtual call is a base, perhaps at an offset.
    if (Position >= Direct)
      Arguments.front().Value = nullptr;
    Known->second.push_back(Arguments);
  }
  if (IsOpen)
    Known->second.emplace_back();
  return Known->second;
}

const Node *Linker::resultOf(const Node &Call) {
  const Flow &Callee = flowOf(*Call.Decl);
  return Callee.IsComplete ? Callee.Results.lookup(Call.Position) : nullptr;
}

const Node *Linker::unknownFor(const Node &N, bool GaveUp) {
  const Node *&Known = Unknowns[{&N, GaveUp}];
  if (Known)
    return Known;
  Origin From{Origin::Number, nullptr, N.E};
  if (N.Is == Node::Parameter || N.Is == Node::Call)
    From.Decl = N.Decl;
  else if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(N.E))
    From.Decl = Name->getDecl();
  else if (GaveUp)
    From.Decl = dyn_cast<ValueDecl>(N.Owner);
  From.GaveUp = GaveUp;
  if (!GaveUp)
    From.Supplier = entityOf(N);
  return Known = ValueGraph(M, N.Owner).unknown(N.Type, From);
}

Node *Linker::contentsOf(Cell Loaded, const Node &Load) {
  const FileIndex &Index = indexFor(*Load.Owner);
  Node *&Merged = Cells[{&Index, Loaded.Name, Loaded.Root, Loaded.Offset}];
  if (Merged)
    return Merged;
  ValueGraph Graph(M, Loaded.Name);
  Shape Type = Graph.shapeOf(Load.E->getType());
  if (Loaded.Name->getType()->isReferenceType())
    Type = Load.Type;
  FileIndex::Contents Contents = Index.contentsOf(Loaded);
  SmallVector<Guarded> Values;
  if (Contents.IsOpen) {
    Origin From = suppliedBy(Entity::heldBy(*Loaded.Name), Loaded.Name);
    From.NeedsUnseenWrite = Contents.IsPrivate && !Type.isPointer();
    Values.push_back({Graph.unknown(Type, From)});
    // An unknown number says all that the known ones could, unless they are
    // addresses.
    if (!From.NeedsUnseenWrite && Type.Width < Graph.offsetShape().Width)
      Contents = {};
  }
  if (Contents.MayBeZero || Contents.IsPrivate)
    Values.push_back({Graph.constant(0, Type)});
  for (const FileIndex::Store *S : Contents.Stores) {
    Flow &Owner = flowOf(*S->At.Owner);
    Guarded Stored = Owner.valueOf(*S->At.E);
    if (!S->IsInitializer)
      Stored = Owner.Stores.lookup(S->At.E);
    if (Stored.Value)
      Values.push_back(
          {Graph.pass(Stored.Value, Step::Stored, S->At.E, Loaded.Name),
           Stored.When});
  }
  Merged = Graph.anyOf(Values, Type);
  // The solver orders the cells of one name by this.
  Merged->Serial = llvm::hash_combine(Loaded.Root ? Loaded.Root->getName() : "",
                                      Loaded.Offset);
  return Merged;
}

Node *Linker::rowsOf(const Node &Load) {
  const VarDecl &Table =
      *cast<VarDecl>(Load.Decl)->getInitializingDeclaration();
  Node *&Merged = Cells[{nullptr, &Table, nullptr,
                         int64_t(Load.Position) << 8 | Load.Type.Width}];
  if (Merged)
    return Merged;
  const ASTContext &Context = M.context();
  const ConstantArrayType *Type =
      Context.getAsConstantArrayType(Table.getType());
  int64_t RowSize = sizeOf(Type->getElementType(), Context).value_or(0);
  ValueGraph Graph(M, &Table);
  // What no scalar of the same size initialises is not known.
  SmallVector<Guarded> Rows(Type->getZExtSize(),
                            {Graph.unknown(Load.Type, &Table, nullptr)});
  for (size_t Row = cast<InitListExpr>(Table.getInit())->getNumInits();
       Row < Rows.size() && !Type->getElementType()->getAsCXXRecordDecl();
       ++Row)
    Rows[Row].Value = Graph.constant(0, Load.Type);
  forEachInitializer(
      *Table.getInit(), {&Table, &Table, 0}, Context,
      [&](Cell Part, const Expr *Init) {
        if (!Part.Offset || !RowSize || *Part.Offset % RowSize != Load.Position)
          return;
        const auto *Field = dyn_cast<FieldDecl>(Part.Name);
        Node *Value = Init ? flowOf(Table).valueOf(*Init).Value
                           : Graph.constant(0, Load.Type);
        if (Value && Value->Type.Width == Load.Type.Width &&
            !(Field && Field->isBitField()) && (!Init || Init->isPRValue()))
          Rows[*Part.Offset / RowSize].Value =
              Init ? Graph.pass(Value, Step::Stored, Init, Part.Name) : Value;
      });
  return Merged = Graph.merge(Rows, Load.Type);
}

const Node *Linker::contentsOf(const Node &Load) {
  assert(Load.Is == Node::Load && "not a load");
  if (const Node *Known = Loads.lookup(&Load))
    return Known;
  const Node *Found = nullptr;
  const auto *Name = dyn_cast<DeclRefExpr>(Load.E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (Load.Selector) {
    Found = rowsOf(Load);
  } else if (Variable && Variable->hasLocalStorage()) {
    const auto *Lambda = dyn_cast<CXXMethodDecl>(Load.Owner);
    const auto *Outer =
        Lambda && Name->refersToEnclosingVariableOrCapture()
            ? dyn_cast<FunctionDecl>(Lambda->getParent()->getDeclContext())
            : nullptr;
    Guarded Captured;
    if (Outer)
      Captured = flowOf(*Outer).Captures.lookup(
          {Lambda->getParent(), Variable->getCanonicalDecl()});
    Found = Captured.Value ? ValueGraph(M, Variable).anyOf(Captured, Load.Type)
                           : unknownFor(Load, !flowOf(*Load.Owner).IsComplete);
  } else {
    Cell Loaded = cellOf(*Load.E, M.context());
    if (!Loaded.Name) {
      Found = unknownFor(Load);
    } else if (IsLocal && Load.Type.isPointer() &&
               !(Loaded.Root && Loaded.Root->hasLocalStorage())) {
      Origin From = suppliedBy(Entity::heldBy(*Loaded.Name), Loaded.Name);
      if (isa<FieldDecl>(Loaded.Name) &&
          !Loaded.Name->getType()->isReferenceType())
        From.Holder = traceOf(flowOf(*Load.Owner).valueOf(*Load.E).Value).Base;
      Found = ValueGraph(M, Load.Owner).unknown(Load.Type, From);
    } else {
      Found = contentsOf(Loaded, Load);
    }
  }
  return Loads[&Load] = Found;
}

} // namespace clang::embedded_align
