#include "checks/model/device/effects/WriteBack.h"
#include "checks/model/Locals.h"
#include "checks/model/device/effects/Syntax.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {
namespace {

/// A value that was computed from the register.
struct Derived {
  WriteBack From;
  /// Bits other than flags were set or cleared, so it is meant as an update.
  bool IsEdited = false;
  /// It has passed through a variable.
  bool WasStored = false;
};

/// Follows a written value back to a read of the same register.
class ReadFinder {
public:
  ReadFinder(const Access &Write, uint64_t Flags, Model &M)
      : Owner(*Write.Operation.Owner), Context(M.context()),
        Body(M.get<Code>()), Register(*Write.Object),
        AllBits(llvm::maskTrailingOnes<uint64_t>(std::min<uint64_t>(
            Context.getTypeSize(Write.Object->getType()), 64))),
        Flags(Flags) {}

  std::optional<Derived> trace(const Expr &Value) {
    if (StepsLeft == 0)
      return std::nullopt;
    --StepsLeft;
    const Expr *E = Value.IgnoreParenCasts();
    if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      if (!Binary->isBitwiseOp() && !Binary->isAdditiveOp())
        return std::nullopt;
      const Expr &Left = *Binary->getLHS(), &Right = *Binary->getRHS();
      if (std::optional<Derived> Found = trace(Left))
        return combine(Found, Binary->getOpcode(), Right);
      return combine(trace(Right), Binary->getOpcode(), Left);
    }
    if (E->getStmtClass() == Register.getStmtClass() &&
        areWrittenAlike(*E, Register, Context))
      return Derived{{AllBits, E, true}};
    if (const auto *Name = dyn_cast<DeclRefExpr>(E))
      return traceVariable(*Name);
    return std::nullopt;
  }

  /// The value that \p Assignment stores.
  std::optional<Derived> traceStored(const BinaryOperator &Assignment) {
    if (!Assignment.isCompoundAssignmentOp())
      return trace(*Assignment.getRHS());
    return combine(
        trace(*Assignment.getLHS()),
        BinaryOperator::getOpForCompoundAssignment(Assignment.getOpcode()),
        *Assignment.getRHS());
  }

  /// Whether \p Value is all of the register, as it was read.
  bool isWhole(const Expr &Value) {
    std::optional<Derived> Found = trace(Value);
    return Found && !Found->IsEdited && Found->From.Kept == AllBits;
  }

private:
  /// The last value that the text gives the variable before \p Use.
  std::optional<Derived> traceVariable(const DeclRefExpr &Use) {
    const auto *Variable = dyn_cast<VarDecl>(Use.getDecl());
    if (!Variable || !Variable->isLocalVarDeclOrParm())
      return std::nullopt;
    std::optional<Derived> Found;
    if (const BinaryOperator *Assignment =
            assignmentBefore({&Owner, &Use}, Body))
      Found = traceStored(*Assignment);
    else if (Variable->hasInit() && !isa<ParmVarDecl>(Variable))
      Found = trace(*Variable->getInit());
    if (Found) {
      Found->From.IsSure = false;
      Found->WasStored = true;
    }
    return Found;
  }

  std::optional<uint64_t> constant(const Expr &E) const {
    std::optional<uint64_t> Bits = constantBits(E, Context);
    return Bits ? std::optional(*Bits & AllBits) : std::nullopt;
  }

  void applyMask(Derived &Value, const Expr &Operand) const {
    std::optional<uint64_t> Mask = constant(Operand);
    if (!Mask) {
      const auto *Not = dyn_cast<UnaryOperator>(Operand.IgnoreParenCasts());
      if (Not && Not->getOpcode() == UO_Not) {
        Value.IsEdited = true;
        Value.From.IsSure = false;
      } else {
        Value.From.Kept = 0;
      }
      return;
    }
    // `& FLAG` picks bits out, and `& ~BIT` clears one among the others.
    bool Picks = llvm::popcount(*Mask) <= llvm::popcount(AllBits) / 2;
    Value.From.Cleared |= ~*Mask & AllBits;
    Value.From.Kept &= Picks && !(*Mask & ~Flags) ? 0 : *Mask;
    Value.IsEdited |= !Picks && (~*Mask & AllBits & ~Flags);
  }

  std::optional<Derived> combine(std::optional<Derived> Value,
                                 BinaryOperatorKind Operator,
                                 const Expr &Operand) const {
    if (!Value)
      return Value;
    if (Operator == BO_And) {
      applyMask(*Value, Operand);
      return Value;
    }
    Value->IsEdited |= Operator == BO_Or || Operator == BO_Xor;
    if (Operator == BO_Or) {
      Value->From.Set |= constant(Operand).value_or(0);
      Value->From.Kept &= ~Value->From.Set;
    }
    return Value;
  }

  const Decl &Owner;
  const ASTContext &Context;
  Code &Body;
  const Expr &Register;
  uint64_t AllBits;
  uint64_t Flags;
  unsigned StepsLeft = 256;
};

} // namespace

std::optional<WriteBack> findWriteBack(const Access &Write, uint64_t Flags,
                                       Model &M) {
  const auto *Assignment = dyn_cast<BinaryOperator>(Write.Operation.E);
  if (!Assignment)
    return Write.Does == Access::Modify
               ? std::optional(WriteBack{~uint64_t(0), nullptr, true})
               : std::nullopt;
  ReadFinder Source(Write, Flags, M);
  // `R |= R` is a common way to acknowledge all that is pending.
  if (Assignment->getOpcode() == BO_OrAssign && Source.isWhole(*Write.Value))
    return std::nullopt;
  std::optional<Derived> Value = Source.traceStored(*Assignment);
  if (!Value)
    return std::nullopt;
  // A value that goes back as it came acknowledges flags, or echoes data.
  bool IsCopy = Value->WasStored ||
                Write.Value->IgnoreParenCasts() == Value->From.EarlierRead;
  if (IsCopy && !Value->IsEdited)
    return std::nullopt;
  if (!Value->WasStored)
    Value->From.EarlierRead = nullptr;
  return Value->From;
}

} // namespace clang::embedded_align
