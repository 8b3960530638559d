#include "checks/model/lowering/AddressSum.h"
#include "checks/model/Inlining.h"
#include "checks/model/lowering/AccessPath.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

void AddressSum::add(const AddressSum &Other, uint64_t Factor) {
  Constant += Other.Constant * Factor;
  Terms += Other.Terms * Factor;
  for (uint64_t Step : Other.Steps)
    if (!llvm::is_contained(Steps, Step * Factor))
      Steps.push_back(Step * Factor);
  Varies |= Other.Varies;
}

/// A number that is the same for expressions that are spelled alike.
uint64_t AddressSums::identify(const Expr &E) const {
  llvm::FoldingSetNodeID Spelling;
  E.IgnoreParens()->Profile(Spelling, M.context(), /*Canonical=*/true);
  llvm::BumpPtrAllocator Storage;
  llvm::FoldingSetNodeIDRef Words = Spelling.Intern(Storage);
  return llvm::hash_value(ArrayRef(Words.getData(), Words.getSize()));
}

std::optional<uint64_t> AddressSums::constant(const Expr &E) const {
  Expr::EvalResult Folded;
  if (E.isValueDependent() || !E.EvaluateAsInt(Folded, M.context()))
    return std::nullopt;
  return Folded.Val.getInt().extOrTrunc(64).getZExtValue();
}

/// What adding one to a \p Type adds to its value.
uint64_t AddressSums::unitOf(QualType Type) const {
  return Type->isPointerType()
             ? sizeOf(Type->getPointeeType(), M.context()).value_or(0)
             : 1;
}

std::optional<uint64_t> AddressSums::stepOf(const Access &Change) const {
  uint64_t Unit = unitOf(Change.Object->getType());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Change.Operation.E))
    return Unary->isIncrementOp() ? Unit : -Unit;
  const auto *Sum = dyn_cast<BinaryOperator>(Change.Operation.E);
  if (Sum && Sum->getOpcode() == BO_Assign) {
    Sum = dyn_cast<BinaryOperator>(Sum->getRHS()->IgnoreParenCasts());
    if (!Sum || identify(*Sum->getLHS()->IgnoreParenCasts()) !=
                    identify(*Change.Object))
      return std::nullopt;
    Unit = unitOf(Sum->getType());
  }
  std::optional<uint64_t> Count = Sum ? constant(*Sum->getRHS()) : std::nullopt;
  if (Count && llvm::is_contained({BO_Add, BO_AddAssign}, Sum->getOpcode()))
    return *Count * Unit;
  if (Count && llvm::is_contained({BO_Sub, BO_SubAssign}, Sum->getOpcode()))
    return -*Count * Unit;
  return std::nullopt;
}

const AddressSums::Changes &AddressSums::changesIn(const Decl &Owner) {
  auto [Found, IsNew] = Changed.try_emplace(&Owner);
  if (!IsNew)
    return Found->second;
  for (const Statement &Next : M.get<Code>().statementsOf(Owner)) {
    const auto *E = dyn_cast<Expr>(Next.S);
    std::optional<Access> Use = E ? accessAt({&Owner, E}) : std::nullopt;
    if (!Use || Use->Does == Access::Read)
      continue;
    auto &Steps = Found->second[identify(*Use->Object)];
    if (std::optional<uint64_t> Step = stepOf(*Use);
        Step && !llvm::is_contained(Steps, *Step))
      Steps.push_back(*Step);
  }
  return Found->second;
}

AddressSum AddressSums::unknown(const Expr &E, const InlinedCall &In) {
  AddressSum Term{0, identify(E)};
  Term.Varies = isa<CallExpr>(E);
  for (const Stmt *Child : E.children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child); Operand && Fuel)
      Term.Varies |= sum(*Operand, In).Varies;
  return Term;
}

AddressSum AddressSums::loadedFrom(const Expr &Object, const InlinedCall &In) {
  const Changes &All = changesIn(*In.Owner);
  if (auto Found = All.find(identify(Object)); Found != All.end())
    return {0,
            ~Found->first,
            {Found->second.begin(), Found->second.end()},
            /*Varies=*/true};

  const auto *Name = dyn_cast<DeclRefExpr>(&Object);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Variable)) {
    if (const Expr *Argument =
            In.Call ? Inlining::argumentFor(*Parameter, *In.Call) : nullptr;
        Argument && Argument->isPRValue())
      return sum(*Argument, *In.Caller);
  } else if (Variable && Variable->hasLocalStorage() && Variable->hasInit() &&
             Variable->getInit()->isPRValue()) {
    return sum(*Variable->getInit(), In);
  }
  AddressSum Term = unknown(Object, In);
  Term.Terms = ~Term.Terms;
  return Term;
}

std::optional<AddressSum> AddressSums::ofOperator(const BinaryOperator &E,
                                                  const InlinedCall &In) {
  const Expr *Left = E.getLHS(), *Right = E.getRHS();
  AddressSum Result;
  if (E.isAdditiveOp()) {
    auto Factor = [&](const Expr *Operand) {
      return Operand->getType()->isPointerType() ? 1 : unitOf(E.getType());
    };
    Result.add(sum(*Left, In), Factor(Left));
    Result.add(sum(*Right, In),
               E.getOpcode() == BO_Sub ? -Factor(Right) : Factor(Right));
    return Result;
  }
  if (E.getOpcode() == BO_Mul && constant(*Left))
    std::swap(Left, Right);
  std::optional<uint64_t> By = constant(*Right);
  if (!By ||
      !(E.getOpcode() == BO_Mul || (E.getOpcode() == BO_Shl && *By < 64)))
    return std::nullopt;
  Result.add(sum(*Left, In), E.getOpcode() == BO_Mul ? *By : 1ULL << *By);
  return Result;
}

AddressSum AddressSums::sum(const Expr &Written, const InlinedCall &In) {
  const Expr &E = *Written.IgnoreParens();
  if (!Fuel)
    return unknown(E, In);
  --Fuel;
  if (E.isPRValue() && E.getType()->isIntegralOrEnumerationType())
    if (std::optional<uint64_t> Value = constant(E))
      return {*Value};
  if (std::optional<Access> Use = accessAt({In.Owner, &E}))
    return loadedFrom(*Use->Object, In);

  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return sum(*Cast->getSubExpr(), In);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E);
      Unary && llvm::is_contained({UO_Deref, UO_AddrOf}, Unary->getOpcode()))
    return sum(*Unary->getSubExpr(), In);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    AddressSum Result = sum(*Element->getBase(), In);
    Result.add(sum(*Element->getIdx(), In),
               unitOf(Element->getBase()->getType()));
    return Result;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    if (AccessPath Path = pathOf(E, M.context()); !Path.Links.empty()) {
      AddressSum Result = sum(*Member->getBase(), In);
      Result.Constant += Path.Links.back().Offset;
      return Result;
    }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    if (std::optional<AddressSum> Result = ofOperator(*Binary, In))
      return *Result;
  return unknown(E, In);
}

} // namespace clang::embedded_align
