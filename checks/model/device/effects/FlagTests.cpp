#include "checks/model/device/effects/FlagTests.h"
#include "checks/model/Locals.h"
#include "checks/model/device/effects/RegisterName.h"
#include "checks/model/device/effects/Syntax.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {
namespace {

class ConditionReader {
public:
  explicit ConditionReader(Model &M)
      : Context(M.context()), Body(M.get<Code>()) {}

  SmallVector<FlagTest, 2> Found;

  void addCondition(Site Condition, bool Holds) {
    if (StepsLeft == 0)
      return;
    --StepsLeft;
    const Expr *E = Condition.E->IgnoreParenCasts();
    const auto *Not = dyn_cast<UnaryOperator>(E);
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    if (Not && Not->getOpcode() == UO_LNot)
      return addCondition(Condition.at(Not->getSubExpr()), !Holds);
    if (Binary && Binary->isEqualityOp())
      return addComparison(Condition.at(Binary), Holds);
    if (!Holds && !(Binary && Binary->getOpcode() == BO_LOr))
      return;
    if (Binary && Binary->getOpcode() == (Holds ? BO_LAnd : BO_LOr)) {
      addCondition(Condition.at(Binary->getLHS()), Holds);
      addCondition(Condition.at(Binary->getRHS()), Holds);
    } else if (Binary && Binary->getOpcode() == BO_And) {
      addMasked(Condition.at(Binary->getLHS()), *Binary->getRHS());
      addMasked(Condition.at(Binary->getRHS()), *Binary->getLHS());
    } else if (const FieldDecl *BitField = E->getSourceBitField()) {
      if (E->getType().isVolatileQualified() &&
          llvm::has_single_bit(maskInRegister(*BitField)))
        Found.push_back(
            {{Access::Read, Condition, E}, maskInRegister(*BitField), nullptr});
    } else {
      follow(Condition.at(E), [&](Site Value) { addCondition(Value, true); });
    }
  }

private:
  void addComparison(Site Comparison, bool Holds) {
    const auto &Binary = cast<BinaryOperator>(*Comparison.E);
    bool AreEqual = Holds == (Binary.getOpcode() == BO_EQ);
    const Expr *Value = Binary.getLHS(), *Other = Binary.getRHS();
    if (constantBits(*Value, Context))
      std::swap(Value, Other);
    size_t First = Found.size();
    std::optional<uint64_t> Constant = constantBits(*Other, Context);
    if (Constant == 0U)
      return addCondition(Comparison.at(Value), !AreEqual);
    if (AreEqual)
      addCondition(Comparison.at(Value), true);
    // `(R & MODE) == FAST` asks for a setting.
    auto IsOfAllBits = [&](const FlagTest &Test) {
      return !Test.Mask || Constant == Test.Bits ||
             areWrittenAlike(*Test.Mask, *Other, Context);
    };
    Found.erase(std::remove_if(Found.begin() + First, Found.end(),
                               std::not_fn(IsOfAllBits)),
                Found.end());
  }

  /// Adds the registers that were and-ed together to make \p Value.
  void addMasked(Site Value, const Expr &Mask) {
    if (StepsLeft == 0)
      return;
    --StepsLeft;
    const Expr *E = Value.E->IgnoreParenCasts();
    if (const auto *Binary = dyn_cast<BinaryOperator>(E);
        Binary && Binary->getOpcode() == BO_And) {
      addMasked(Value.at(Binary->getLHS()), Mask);
      addMasked(Value.at(Binary->getRHS()), Mask);
    } else if (E->getType().isVolatileQualified() && !isa<DeclRefExpr>(E) &&
               !E->refersToBitField()) {
      Found.push_back({{Access::Read, Value, E},
                       constantBits(Mask, Context).value_or(0),
                       &Mask});
    } else {
      follow(Value.at(E), [&](Site Inner) { addMasked(Inner, Mask); });
    }
  }

  /// Visits what a call returns, or what a local variable is made of.
  void follow(Site Value, llvm::function_ref<void(Site)> Visit) {
    if (const auto *Call = dyn_cast<CallExpr>(Value.E)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      const auto *Block = dyn_cast_or_null<CompoundStmt>(
          Callee ? Callee->getBody(Callee) : nullptr);
      if (!Block || Block->body_empty())
        return;
      const auto *Return = dyn_cast<ReturnStmt>(Block->body_back());
      if (Return && Return->getRetValue())
        Visit({Callee, Return->getRetValue()});
      return;
    }
    const auto *Name = dyn_cast<DeclRefExpr>(Value.E);
    const auto *Local = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (!Local || !Local->isLocalVarDecl() || Local->isStaticLocal())
      return;
    size_t First = Found.size();
    for (const Expr *Part : partsOf(Value, *Local))
      Visit(Value.at(Part));
    for (FlagTest &Test : llvm::drop_begin(Found, First))
      Test.HeldIn = Local;
  }

  /// The last value that the text gives a variable before \p Name, and the
  /// masks that it applies since. Nothing if it changes it in another way.
  SmallVector<const Expr *, 2> partsOf(Site Name, const VarDecl &Variable) {
    SmallVector<const Expr *, 2> Parts;
    while (const BinaryOperator *Assignment = assignmentBefore(Name, Body)) {
      Parts.push_back(Assignment->getRHS());
      if (Assignment->getOpcode() == BO_Assign)
        return Parts;
      if (Assignment->getOpcode() != BO_AndAssign)
        return {};
      Name.E = Assignment->getLHS()->IgnoreParens();
    }
    if (const Expr *Init = Variable.getInit())
      Parts.push_back(Init);
    return Parts;
  }

  const ASTContext &Context;
  Code &Body;
  /// Functions and variables can be defined by themselves.
  unsigned StepsLeft = 48;
};

} // namespace

SmallVector<FlagTest, 2> flagsSetWhen(Site Condition, bool Holds, Model &M) {
  ConditionReader Reader(M);
  Reader.addCondition(Condition, Holds);
  return std::move(Reader.Found);
}

} // namespace clang::embedded_align
