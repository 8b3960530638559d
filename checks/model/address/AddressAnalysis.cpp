#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/address/Dump.h"
#include "checks/model/address/Solver.h"
#include "checks/model/outside/Outside.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

struct AddressAnalysis::Parts {
  Parts(Model &M, bool IsLocal) : Links(M, IsLocal) {}

  AddressSet gather(Guarded Value, PathSearch How);
  AddressSet solve(Guarded Value, Interest Matters);

  Linker Links;
  Solver Addresses{Links};
  /// The answers of the plain search.
  llvm::DenseMap<std::pair<const Node *, const Guard *>, AddressSet> Answers;
};

AddressAnalysis::AddressAnalysis(Model &M, bool IsLocal)
    : P(std::make_unique<Parts>(M, IsLocal)) {}

AddressAnalysis::~AddressAnalysis() = default;

/// Whether \p A says nothing that \p Other does not.
static bool repeats(const Address &A, const Address &Other) {
  return A.From == Other.From && A.Bits == Other.Bits &&
         A.Offset == Other.Offset && A.Stride == Other.Stride &&
         A.Claimed == Other.Claimed && A.KeptIn == Other.KeptIn &&
         A.IsDoubtful >= Other.IsDoubtful &&
         A.NeedsUnseenWrite >= Other.NeedsUnseenWrite &&
         A.WasTested >= Other.WasTested && A.WasRounded >= Other.WasRounded &&
         A.HasKeptSize >= Other.HasKeptSize;
}

AddressSet AddressAnalysis::Parts::gather(Guarded Value, PathSearch How) {
  AddressSet All;
  for (Path &Next : findPaths(Value, Links, How))
    for (const Address &A : Addresses.solve(Next)) {
      if (any_of(All, [&](const Address &Old) { return repeats(A, Old); }))
        continue;
      llvm::erase_if(All, [&](const Address &Old) { return repeats(Old, A); });
      All.push_back(A);
    }
  return All;
}

AddressSet AddressAnalysis::Parts::solve(Guarded Value, Interest Matters) {
  if (!Value.Value)
    return {};
  auto [Plain, IsNew] = Answers.try_emplace({Value.Value, Value.When});
  if (IsNew)
    Plain->second = gather(Value, {});
  auto IsPicked = [&](Address A) {
    A.NeedsUnseenWrite = false;
    return Matters
               ? Matters(A)
               : A.From->Is == Origin::Constant && (A.IsDoubtful || !A.IsExact);
  };
  if (none_of(Plain->second, IsPicked))
    return Plain->second;
  auto IsWorthSplitting = [&](Path &Next) {
    return any_of(Addresses.solve(Next), IsPicked);
  };
  return gather(Value, {IsWorthSplitting});
}

AddressSet AddressAnalysis::of(Site S, Interest Matters) {
  return P->solve(P->Links.flowOf(*S.Owner).valueOf(*S.E), Matters);
}

AddressSet AddressAnalysis::asPointer(Site S, Interest Matters) {
  Flow &Owner = P->Links.flowOf(*S.Owner);
  Guarded Value = Owner.valueOf(*S.E);
  if (Value.Value && !Value.Value->Type.isPointer())
    Value.Value = Owner.Graph.convert(
        Value.Value,
        Owner.Graph.addressShape(P->Links.model().context().VoidTy), S.E);
  return P->solve(Value, Matters);
}

AddressSet AddressAnalysis::storedBy(Site S, Interest Matters) {
  return P->solve(P->Links.flowOf(*S.Owner).Stores.lookup(S.E), Matters);
}

llvm::MaybeAlign AddressAnalysis::testedAlignment(const ParmVarDecl &Parameter,
                                                  const Expr *At) {
  Flow &Owner = P->Links.flowOf(*cast<Decl>(Parameter.getDeclContext()));
  Node *Argument = Owner.Parameters.lookup(&Parameter);
  if (!Argument || !Owner.IsComplete)
    return llvm::Align(1);
  SmallVector<const Guard *, 2> Places = Owner.Exits;
  if (At) {
    Guarded Reached = Owner.valueOf(*At);
    Places.assign(Reached.Value != nullptr, Reached.When);
  }
  llvm::MaybeAlign Least;
  for (const Guard *When : Places)
    for (Path &Next : findPaths({Argument, When}, P->Links,
                                {nullptr, /*HasAnyCaller=*/true}))
      for (const Address &A : P->Addresses.solve(Next))
        if (!A.NeedsUnseenWrite && !A.Bits.isZero())
          Least = std::min(Least.value_or(A.alignment()), A.alignment());
  return Least;
}

std::optional<llvm::ConstantRange>
AddressAnalysis::rangeAt(const ParmVarDecl &Parameter, const Expr &At) {
  Flow &Owner = P->Links.flowOf(*cast<Decl>(Parameter.getDeclContext()));
  Node *Argument = Owner.Parameters.lookup(&Parameter);
  const Guard *When = Owner.valueOf(At).When;
  if (!Argument || !When)
    return std::nullopt;
  std::optional<llvm::ConstantRange> All;
  for (Path &Next : findPaths({Argument, When}, P->Links,
                              {nullptr, /*HasAnyCaller=*/true})) {
    const llvm::ConstantRange *Own = Next.Bits.range();
    if (!Own)
      return std::nullopt;
    All = All ? All->unionWith(*Own) : *Own;
  }
  return All;
}

Trace AddressAnalysis::trace(Site S) {
  return traceOf(P->Links.flowOf(*S.Owner).valueOf(*S.E).Value);
}

bool AddressAnalysis::escapes(const ValueDecl &Named) {
  return P->Links.index().escapes(Named);
}

size_t AddressAnalysis::countStores(const ValueDecl &Named) {
  return P->Links.index().contentsOf({&Named}).Stores.size();
}

bool AddressAnalysis::canBeConstant(const Decl &Owner) {
  return P->Links.model().get<Outside>().isConnected() ||
         P->Links.indexFor(Owner).hasFixedAddresses();
}

void AddressAnalysis::dump(const Decl &Owner, raw_ostream &Out) {
  GraphPrinter Graph(Out);
  const SourceManager &SM = Owner.getASTContext().getSourceManager();
  for (const Expr *E : P->Links.model().get<Code>().operationsOf(Owner)) {
    std::optional<Access> Use = accessAt({&Owner, E});
    Guarded Value =
        Use ? P->Links.flowOf(Owner).valueOf(*Use->Object) : Guarded();
    if (!Value.Value)
      continue;
    Graph.print(Value, "access at " + E->getExprLoc().printToString(SM));
    for (const Address &A : P->solve(Value, [](auto &) { return true; }))
      Out << "  " << A << "\n";
  }
}

} // namespace clang::embedded_align
