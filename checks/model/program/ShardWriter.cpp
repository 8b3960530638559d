#include "checks/model/program/ShardWriter.h"
#include "checks/model/Calls.h"
#include "checks/model/Cell.h"
#include "checks/model/Definitions.h"
#include "checks/model/Types.h"
#include "checks/model/UsedCode.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/program/Symbols.h"
#include "checks/model/program/UnseenCode.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align {

Source shapeOf(const Address &A) {
  const Origin &From = *A.From;
  Source S;
  if (From.Is == Origin::Constant)
    S.Is = Source::Constant;
  else if (From.Supplier && !A.HasOtherOrigins)
    S.Is = Source::Held;
  else if (From.Is == Origin::Object && From.Decl && !A.HasOtherOrigins)
    S.Is = Source::Object;
  S.Offset = A.Offset;
  // A tag is not added to a bit that is set already.
  S.Stride = A.IsTagged ? 0 : Log2(A.Stride);
  S.Declared = Log2(From.Alignment);
  S.Zero = A.Bits.Zero.getZExtValue();
  S.One = A.Bits.One.getZExtValue();
  if (S.Is == Source::Held && From.Supplier.Slot == Entity::Contents)
    S.Through = From.Supplier.Of->getType()->isVoidPointerType()
                    ? Passage::UntypedField
                    : Passage::Field;
  S.IsExact = A.IsExact;
  S.HasKeptSize = A.HasKeptSize;
  S.WasTested = A.WasTested || A.WasRounded;
  S.WasVolatile = A.WasVolatile;
  return S;
}

bool carriesAddress(const Handover &H) {
  QualType Type = H.subject()->getType();
  if (Type->isFunctionPointerType() || Type->isFunctionType())
    return false;
  if (Type->isPointerType() || (H.subject()->isGLValue() && !H.isStore()))
    return true;
  QualType First = H.Value ? leftmostOperand(*H.Value).getType() : Type;
  return (First->isPointerType() || First->isArrayType()) &&
         canHoldAddress(Type, H.To.Of->getASTContext());
}

static bool isLocal(Entity E) {
  const auto *Variable = dyn_cast<VarDecl>(E.Of);
  return E.Slot == Entity::Contents && Variable && Variable->hasLocalStorage();
}

void forEachSupply(const Decl &Owner, Model &M,
                   llvm::function_ref<void(const Handover &, Key)> Visit) {
  auto &Names = M.get<Outside>();
  llvm::SmallDenseMap<Key, uint64_t, 16> Earlier;
  for (const Handover &H : M.about<Handovers>(Owner).All) {
    if (isLocal(H.To))
      continue;
    Key To = Names.keyOf(H.To);
    Key In = Names.keyOf(Entity::in(cast<ValueDecl>(Owner), Entity::Itself));
    Visit(H, withSlot(llvm::xxh3_64bits(toBytes(In, To, Earlier[To]++)) >> 1,
                      Entity::Contents));
  }
}

unsigned ShardWriter::wordFor(StringRef Text) {
  auto [Known, IsNew] = Words.try_emplace(Text, Out.Words.size());
  if (IsNew)
    Out.Words.emplace_back(Text);
  return Known->second;
}

unsigned ShardWriter::callAt(const Expr *Call) {
  auto [Known, IsNew] = Calls.try_emplace(Call, Out.Calls.size() + 1);
  if (IsNew)
    Out.Calls.emplace_back();
  return Known->second;
}

Source ShardWriter::sourceOf(const Address &A) {
  auto &Names = M.get<Outside>();
  const Origin &From = *A.From;
  Source S = shapeOf(A);
  if (S.Is == Source::Object)
    S.Of = Names.keyOf(Entity::in(*From.Decl, Entity::Itself));
  if (S.Is != Source::Held)
    return S;
  S.Of = Names.keyOf(From.Supplier);
  S.Holder = Names.keyOf(From.Holder);
  if (From.Supplier.Slot == Entity::Result)
    S.Call = callAt(From.E);
  return S;
}

void ShardWriter::addClaim(const Address &Of, Claim What,
                           SourceLocation Where) {
  if (!shapeOf(Of).restsOnSuppliers(0, What.wanted()))
    return;
  Out.Claims.emplace_back(sourceOf(Of), std::move(What));
  Claimed[M.context().getSourceManager().getFileLoc(Where)].push_back(
      Out.Claims.size() - 1);
}

void ShardWriter::addClaim(const VarDecl &Variable, Claim What) {
  Source Object;
  Object.Is = Source::Object;
  Object.Of = M.get<Outside>().keyOf(Entity::in(Variable, Entity::Itself));
  Out.Claims.emplace_back(Object, std::move(What));
}

void ShardWriter::withdraw(SourceLocation Where) {
  for (size_t Position : Claimed.lookup(Where))
    Out.Claims[Position].first.Is = Source::Other;
}

void ShardWriter::addFunctions(const Decl &Owner) {
  auto &Names = M.get<Outside>();
  for (const Handover &H : M.about<Handovers>(Owner).All)
    for (Entity From :
         H.Value ? functionSources(*H.Value) : SmallVector<Entity, 1>()) {
      Out.Functions.emplace_back(Names.keyOf(H.To), Names.keyOf(From));
      if (From.Slot == Entity::Itself)
        --Unfollowed[From.Of];
    }
  // Calls through a parameter are named after the parameter itself.
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner))
    for (const ParmVarDecl *Parameter : Function->parameters())
      if (Parameter->getType()->isFunctionPointerType())
        Out.Functions.emplace_back(
            Names.keyOf(Entity::in(*Parameter, Entity::Contents)),
            Names.keyOf(Entity::heldBy(*Parameter)));
  SmallVector<const CXXMethodDecl *, 2> Overriding;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Owner))
    Overriding.push_back(Method);
  for (size_t Next = 0; Next < Overriding.size(); ++Next)
    for (const CXXMethodDecl *Base : Overriding[Next]->overridden_methods()) {
      Overriding.push_back(Base);
      Out.Functions.emplace_back(
          Names.keyOf(Entity::heldBy(*Base)),
          Names.keyOf(Entity::in(*Overriding.front(), Entity::Itself)));
    }
}

void ShardWriter::addReads(const Decl &Owner) {
  const ASTContext &Context = M.context();
  auto &Names = M.get<Outside>();
  auto Add = [&](Entity E, QualType Type) {
    Type = Context.getBaseElementType(Type);
    bool IsInteger = Type->isIntegralOrEnumerationType();
    if (!E || Type->isFunctionPointerType() ||
        !(canHoldAddress(Type, Context) || (IsInteger && E.isArgument())))
      return;
    (IsInteger ? Counts : Read).insert(Names.keyOf(E));
    // It can be written through a pointer, or as another member.
    const auto *Field = dyn_cast<FieldDecl>(E.Of);
    if (E.Slot == Entity::Contents &&
        (M.get<LocalAddresses>().escapes(*E.Of) ||
         (Field && Field->getParent()->isUnion())))
      Opened.insert(Names.keyOf(E));
  };
  if (const auto *Function = dyn_cast<FunctionDecl>(&Owner)) {
    if (isa<CXXMethodDecl>(Function))
      Add(Entity::argumentOf(*Function, 0), Context.VoidPtrTy);
    for (const ParmVarDecl *Parameter : Function->parameters())
      Add(Entity::heldBy(*Parameter), Parameter->getType());
  }
  for (auto [S, Parent] : M.get<Code>().statementsOf(Owner)) {
    if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const ValueDecl *Callee = calledName(*Call);
      if (Callee && !Call->containsErrors())
        Add(Entity::in(*Callee, Entity::Result),
            Call->isGLValue() ? Context.VoidPtrTy : Call->getType());
      if (isa_and_nonnull<FunctionDecl>(Callee) &&
          isa<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts()))
        --Unfollowed[cast<ValueDecl>(Callee->getCanonicalDecl())];
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(S);
               Name && isa<FunctionDecl>(Name->getDecl())) {
      ++Unfollowed[cast<ValueDecl>(Name->getDecl()->getCanonicalDecl())];
    } else if (const ValueDecl *Named =
                   isa<Expr>(S) ? sharedName(*cast<Expr>(S)) : nullptr) {
      Add(Entity::heldBy(*Named), Named->getType());
      if (isa<VarDecl>(Named) && !cast<VarDecl>(Named)->hasDefinition())
        Read.insert(Names.keyOf(Entity::in(*Named, Entity::Itself)));
    } else if (const auto *Cast = dyn_cast<CastExpr>(S)) {
      ComputesAddresses =
          ComputesAddresses || (Cast->getCastKind() == CK_IntegralToPointer &&
                                !Cast->containsErrors() &&
                                !Cast->getSubExpr()->isEvaluatable(Context));
    }
  }
}

void ShardWriter::addDefinition(const ValueDecl &D) {
  auto &Names = M.get<Outside>();
  const auto *Variable = dyn_cast<VarDecl>(&D);
  Out.Definitions.push_back(
      {Names.keyOf(Entity::in(D, Entity::Itself)),
       wordFor(Names.remarkAt(D.getLocation()).File),
       uint8_t(Variable ? Log2(declaredAlignment(*Variable)) : 0), D.isWeak(),
       D.isExternallyVisible()});
}

Shard ShardWriter::finish() {
  auto &Names = M.get<Outside>();
  auto &Addresses = M.get<LocalAddresses>();
  for (const Decl *Owner : M.get<UsedCode>().all()) {
    if (isa<FunctionDecl>(Owner))
      addDefinition(*cast<FunctionDecl>(Owner));
    addFunctions(*Owner);
    addReads(*Owner);
    forEachSupply(*Owner, M, [&](const Handover &H, Key Site) {
      bool IsAddress = carriesAddress(H);
      if (!IsAddress && !H.subject()->getType()->isIntegralOrEnumerationType())
        return;
      if (H.To.isArgument()) {
        Trace Given = Addresses.trace({Owner, H.Value});
        Argument Told{Names.keyOf(H.To),
                      IsAddress || Given.IsBase ? Names.keyOf(Given.Base) : 0,
                      Given.Value};
        unsigned Call = callAt(H.Operation);
        if (Told.Base || Told.Value)
          Out.Calls[Call - 1].push_back(Told);
      }
      if (IsAddress)
        addPointer(*Owner, H, Site);
      else
        addInteger(*Owner, H, Site);
    });
  }
  for (const VarDecl *Variable : findGlobals(M.context()))
    if (Variable->isThisDeclarationADefinition() &&
        Variable->isExternallyVisible())
      addDefinition(*Variable->getMostRecentDecl());
  for (auto [Function, Count] : Unfollowed)
    if (Count > 0)
      Opened.insert(Names.keyOf(Entity::in(*Function, Entity::Itself)));
  Out.Opened.assign(Opened.begin(), Opened.end());
  Out.Read.assign(Read.begin(), Read.end());
  llvm::append_range(ComputesAddresses ? Out.Read : Out.Counts, Counts);
  Out.Unseen = namesInBrokenCode(M);
  Out.Symbols = listSymbols(M, [&](StringRef Text) { return wordFor(Text); });
  return std::move(Out);
}

} // namespace clang::embedded_align
