#include "checks/model/lowering/StoredValue.h"
#include "checks/model/Inlining.h"
#include "checks/model/Locals.h"
#include "checks/model/Target.h"
#include "checks/model/lowering/AccessPath.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Whether propagating constants, inlining and unrolling may leave a constant
/// of \p S. When \p Fuel runs out, they may.
static bool mayFold(Site S, Model &M, unsigned &Fuel);

static bool mayHoldConstant(const Decl &Owner, const VarDecl &Variable,
                            Model &M, unsigned &Fuel) {
  if (!Variable.hasLocalStorage())
    return Variable.getType().isConstant(M.context()) ||
           !Variable.isExternallyVisible();
  auto &Body = M.get<Code>();
  for (const Expr *Name : Body.referencesTo(Owner, Variable)) {
    std::optional<Access> Use = accessByName({&Owner, Name}, Body);
    if (!Use ||
        (Use->Does == Access::Write && mayFold({&Owner, Use->Value}, M, Fuel)))
      return true;
  }
  const auto *Parameter = dyn_cast<ParmVarDecl>(&Variable);
  if (!Parameter)
    return Variable.hasInit() && mayFold({&Owner, Variable.getInit()}, M, Fuel);
  // GCC inlines or clones a function of any size, if it sees all the callers.
  const auto &Function = cast<FunctionDecl>(Owner);
  return !Function.isExternallyVisible() || Function.isInlined() ||
         any_of(M.get<Inlining>().callsTo(Owner), [&](Site Call) {
           const Expr *Argument =
               Inlining::argumentFor(*Parameter, *cast<CallExpr>(Call.E));
           return Argument && mayFold(Call.at(Argument), M, Fuel);
         });
}

static bool mayFold(Site S, Model &M, unsigned &Fuel) {
  if (!Fuel)
    return true;
  --Fuel;
  auto Folds = [&](const Stmt *Part) {
    const auto *E = dyn_cast_or_null<Expr>(Part);
    return !E || mayFold(S.at(E), M, Fuel);
  };
  if (std::optional<Access> Use = accessAt(S)) {
    if (Use->Object->getType().isVolatileQualified())
      return false;
    AccessPath Path = pathOf(*Use->Object, M.context());
    if (const VarDecl *Variable = Path.variable())
      return mayHoldConstant(*S.Owner, *Variable, M, Fuel);
    return Folds(Path.Root);
  }
  if (const auto *Call = dyn_cast<CallExpr>(S.E)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return Callee && (Callee->hasBody() || (Callee->getBuiltinID() &&
                                            all_of(Call->arguments(), Folds)));
  }
  // Each branch can get a store of its own.
  if (const auto *Choice = dyn_cast<ConditionalOperator>(S.E))
    return Folds(Choice->getTrueExpr()) || Folds(Choice->getFalseExpr());
  return all_of(S.E->children(), Folds);
}

/// Whether an update with \p Operand leaves none of the bits that it read.
static bool absorbs(BinaryOperatorKind Operator, const llvm::APSInt &Operand,
                    unsigned Bits) {
  llvm::APInt Mask = Operand.extOrTrunc(Bits);
  return Operator == BO_OrAssign ? Mask.isAllOnes()
                                 : Mask.isZero() && (Operator == BO_AndAssign ||
                                                     Operator == BO_MulAssign);
}

StoredValue storedValueOf(const Access &Use, Model &M) {
  QualType Type = Use.Object->getType();
  ASTContext &Context = M.context();
  // A float is put in a register to be taken as an integer. The halves of a
  // double are constants again.
  if (!Use.Value || !Type->isScalarType() ||
      (Type->isFloatingType() && Context.getTypeSize(Type) <= 32))
    return StoredValue::Variable;
  Expr::EvalResult Folded;
  bool IsFolded = Use.Value->EvaluateAsRValue(Folded, Context);
  if (Use.Does == Access::Modify)
    return IsFolded && Folded.Val.isInt() &&
                   absorbs(cast<BinaryOperator>(Use.Operation.E)->getOpcode(),
                           Folded.Val.getInt(), Context.getTypeSize(Type))
               ? StoredValue::MaybeConstant
               : StoredValue::Variable;

  bool Optimises = M.get<Target>().optimises(Use.Operation.Owner);
  if (IsFolded) {
    // A symbol's address is loaded from a literal.
    if (Folded.Val.isLValue() && Folded.Val.getLValueBase())
      return StoredValue::Variable;
    const Expr *Written = Use.Value->IgnoreParenCasts();
    // Clang also folds a `const` variable, which GCC loads at -O0.
    return Optimises || isa<FloatingLiteral>(Written) ||
                   Written->isIntegerConstantExpr(Context)
               ? StoredValue::Constant
               : StoredValue::MaybeConstant;
  }
  unsigned Fuel = 64;
  return Optimises && mayFold(Use.Operation.at(Use.Value), M, Fuel)
             ? StoredValue::MaybeConstant
             : StoredValue::Variable;
}

} // namespace clang::embedded_align
