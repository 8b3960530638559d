#include "checks/model/pointer/Requirements.h"
#include "checks/model/Calls.h"
#include "checks/model/IndirectCalls.h"
#include "checks/model/Locals.h"
#include "checks/model/Promises.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/address/AddressTests.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using llvm::Align;

namespace clang::embedded_align {

static SmallVector<const Expr *> usesOf(const ParmVarDecl &Parameter, Model &M,
                                        unsigned Depth = 0);

/// Whether \p Call only tests \p Argument, or prints it.
static bool onlyLooksAt(const CallExpr &Call, const Stmt *Argument, Model &M,
                        unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  const FunctionDecl *Callee = Call.getDirectCallee(), *Definition = nullptr;
  if (!Callee)
    return false;
  ArrayRef<const Expr *> Arguments = calleeOf(Call).Arguments;
  size_t Index = find(Arguments, Argument) - Arguments.begin();
  if (Index == Arguments.size())
    return false;
  if (Index >= Callee->getNumParams())
    return Callee->isVariadic() && !Callee->getBuiltinID();
  if (!Callee->hasBody(Definition))
    return Callee->getBuiltinID() && Callee->hasAttr<ConstAttr>();
  if (Index >= Definition->getNumParams() || Depth == MaxDepth)
    return false;
  const ParmVarDecl &Parameter = *Definition->getParamDecl(Index);
  return M.get<AddressTests>().isHelper(*Definition) &&
         M.get<AddressTests>().areIn(*Definition,
                                     Parameter.getType()->isIntegerType()) &&
         usesOf(Parameter, M, Depth + 1).empty();
}

/// Where its function does more with \p Parameter, or with a copy of it, than
/// test or print it.
static SmallVector<const Expr *> usesOf(const ParmVarDecl &Parameter, Model &M,
                                        unsigned Depth) {
  SmallVector<const Expr *> Places;
  const Decl &Function = *cast<Decl>(Parameter.getDeclContext());
  auto &Body = M.get<Code>();
  llvm::SmallSetVector<const VarDecl *, 4> Copies;
  Copies.insert(&Parameter);
  for (size_t Next = 0; Next < Copies.size(); ++Next)
    for (const Expr *Name : Body.referencesTo(Function, *Copies[Next])) {
      const Stmt *Value = Name, *Parent = nullptr;
      auto KeepsAddress = [](const Stmt *S) {
        const auto *Binary = dyn_cast<BinaryOperator>(S);
        const auto *Cast = dyn_cast<CastExpr>(S);
        return isa<ParenExpr>(S) ||
               (Cast && !Cast->getType()->isBooleanType() &&
                !Cast->getType()->isVoidType()) ||
               (Binary &&
                (Binary->isAdditiveOp() || Binary->getOpcode() == BO_Or ||
                 Binary->getOpcode() == BO_Xor));
      };
      while ((Parent = Body.parentOf(Function, *Value)) && KeepsAddress(Parent))
        Value = Parent;
      if (const VarDecl *Copy = localSetBy(Parent, Value);
          Copy && !isa<CompoundAssignOperator>(Parent)) {
        Copies.insert(Copy);
        continue;
      }
      const auto *Binary = dyn_cast_or_null<BinaryOperator>(Parent);
      const auto *Unary = dyn_cast_or_null<UnaryOperator>(Parent);
      const auto *Call = dyn_cast_or_null<CallExpr>(Parent);
      // A remainder that is kept is a count of bytes to handle apart, but those
      // bytes are then reached through the address itself.
      bool IsTest =
          isa_and_nonnull<IfStmt, CastExpr>(Parent) ||
          (Binary && !Binary->isAssignmentOp() && !Binary->isCommaOp() &&
           Binary->getOpcode() != BO_Shr &&
           !(Binary->getOpcode() == BO_And &&
             isa<UnaryOperator>(Binary->getRHS()->IgnoreParenCasts()))) ||
          (Unary && Unary->getOpcode() == UO_LNot) ||
          (Call && onlyLooksAt(*Call, Value, M, Depth));
      if (!IsTest)
        Places.push_back(Name);
    }
  return Places;
}

TestedParameter::TestedParameter(const ParmVarDecl &Parameter, Model &M)
    : Needs{Requirement::Asserted, &Parameter, Align(1)} {
  if (!M.get<AddressTests>().areIn(
          *cast<FunctionDecl>(Parameter.getDeclContext()),
          Parameter.getType()->isIntegerType()))
    return;
  auto &Addresses = M.get<AddressAnalysis>();
  Needs.Alignment = Addresses.testedAlignment(Parameter, nullptr).valueOrOne();
  llvm::MaybeAlign WhenUsed;
  for (const Expr *Use : usesOf(Parameter, M)) {
    if (llvm::MaybeAlign There = Addresses.testedAlignment(Parameter, Use))
      WhenUsed = std::min(WhenUsed.value_or(*There), *There);
    if (WhenUsed && *WhenUsed <= Needs.Alignment)
      return;
  }
  if (WhenUsed)
    Needs = {Requirement::Rejected, &Parameter, *WhenUsed};
}

static Requirement promisedOf(const ValueDecl &D, Model &M) {
  return {Requirement::Promised, &D, M.get<Promises>().of(D)};
}

static Requirement requiredOfArgument(const Handover &H, Model &M) {
  Requirement Needs{Requirement::Promised, H.To.Of, Align(1)};
  const auto *Callee = dyn_cast<FunctionDecl>(H.To.Of);
  if (!Callee || H.To.Slot == 0)
    return Needs;
  unsigned Index = H.To.Slot - 1;
  for (const FunctionDecl *Other : Callee->redecls())
    if (Needs.Alignment == 1 && Index < Other->getNumParams())
      Needs = promisedOf(*Other->getParamDecl(Index), M);

  const FunctionDecl *Definition = nullptr;
  QualType Given = leftmostOperand(*H.Value).getType();
  if (!(Given->isPointerType() || Given->isArrayType()) ||
      H.Value->isGLValue() || !Callee->hasBody(Definition) ||
      Definition->isWeak() || Definition->isInvalidDecl() ||
      Index >= Definition->getNumParams() || isVirtualCall(*H.Operation))
    return Needs;
  const Requirement &Tested =
      M.about<TestedParameter>(*Definition->getParamDecl(Index)).Needs;
  return Tested.Alignment > Needs.Alignment ? Tested : Needs;
}

Supplies::Supplies(const Decl &Owner, Model &M) {
  for (const Handover &H : M.about<Handovers>(Owner).All) {
    Requirement Needs =
        H.To.isArgument() ? requiredOfArgument(H, M) : promisedOf(*H.To.Of, M);
    Needs.IsStore = H.isStore();
    const auto *Variable = dyn_cast<VarDecl>(H.To.Of);
    if (Needs.Alignment > 1 && !(Variable && Variable->hasLocalStorage()) &&
        Required.try_emplace(H.subject(), Needs).second)
      Values.push_back(H.subject());
  }
}

} // namespace clang::embedded_align
