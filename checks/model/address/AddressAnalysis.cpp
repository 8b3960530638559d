#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/address/Solver.h"

namespace clang::embedded_align {

struct AddressAnalysis::Parts {
  explicit Parts(Model &M) : Graph(M.context()), Links(Graph, M.get<Code>()) {}

  ValueGraph Graph;
  Linker Links;
  Solver Addresses{Graph, Links};
  llvm::DenseMap<std::pair<const Decl *, const Expr *>, AddressSet> Answers;
};

AddressAnalysis::AddressAnalysis(Model &M) : P(std::make_unique<Parts>(M)) {}

AddressAnalysis::~AddressAnalysis() = default;

AddressSet AddressAnalysis::of(Site S) {
  auto [Answer, IsNew] = P->Answers.try_emplace({S.Owner, S.E});
  if (IsNew)
    for (Guarded Value : P->Links.valuesAt(S))
      llvm::append_range(Answer->second, P->Addresses.solve(Value));
  return Answer->second;
}

bool AddressAnalysis::canBeConstant(const Decl &Owner) {
  return P->Links.indexFor(&Owner).hasFixedAddresses();
}

AddressSet AddressAnalysis::asPointer(Site S) {
  if (S.E->isGLValue() || S.E->getType()->isPointerType())
    return of(S);
  Shape Untyped = P->Graph.addressShape(P->Graph.context().VoidTy);
  AddressSet Found;
  for (auto [Value, When] : P->Links.valuesAt(S))
    llvm::append_range(
        Found,
        P->Addresses.solve({P->Graph.convert(Value, Untyped, S.E), When}));
  return Found;
}

} // namespace clang::embedded_align
