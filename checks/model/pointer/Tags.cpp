#include "checks/model/pointer/Tags.h"

namespace clang::embedded_align {

static bool isTagValue(const Expr &E, const ASTContext &Context) {
  Expr::EvalResult Tag;
  return !E.containsErrors() &&
         !isa<UnaryExprOrTypeTraitExpr>(E.IgnoreParenCasts()) &&
         E.EvaluateAsInt(Tag, Context) && !Tag.Val.getInt().isZero();
}

/// What \p Condition has read, in the branch where it \p Holds or does not.
static Discriminant readBy(const Expr &Condition, bool Holds,
                           const ASTContext &Context) {
  const Expr *E = Condition.IgnoreParenCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(E);
      Not && Not->getOpcode() == UO_LNot)
    return readBy(*Not->getSubExpr(), !Holds, Context);
  if (isa<MemberExpr>(E) &&
      (E->getType()->isBooleanType() || E->refersToBitField()))
    return Discriminant::Flag;
  const auto *Test = dyn_cast<BinaryOperator>(E);
  if (!Test)
    return Discriminant::None;
  if (Test->isLogicalOp())
    return std::max(readBy(*Test->getLHS(), Holds, Context),
                    readBy(*Test->getRHS(), Holds, Context));
  if (Test->getOpcode() == (Holds ? BO_EQ : BO_NE) &&
      isTagValue(*Test->getRHS(), Context))
    return Discriminant::Tag;
  if (Test->isEqualityOp())
    return std::min(readBy(*Test->getLHS(), Holds, Context),
                    Discriminant::Flag);
  return Test->getOpcode() == BO_And ? Discriminant::Flag : Discriminant::None;
}

/// What \p Outer has read by the time that it runs its part \p Inner.
static Discriminant readBy(const Stmt &Outer, const Stmt &Inner,
                           const ASTContext &Context) {
  if (const auto *If = dyn_cast<IfStmt>(&Outer);
      If && If->getCond() && If->getCond() != &Inner)
    return readBy(*If->getCond(), If->getThen() == &Inner, Context);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Outer);
      Choice && Choice->getCond() != &Inner)
    return readBy(*Choice->getCond(), Choice->getTrueExpr() == &Inner, Context);
  const auto *Switch = dyn_cast<SwitchStmt>(&Outer);
  if (!Switch)
    return Discriminant::None;
  // A switch on `n % 8` unrolls a loop, but one on `p->flags & MASK` has a tag.
  const Expr &Subject = *Switch->getCond();
  return !isa<BinaryOperator>(Subject.IgnoreParenImpCasts()) ||
                 isa<MemberExpr>(leftmostOperand(Subject))
             ? Discriminant::Tag
             : readBy(Subject, true, Context);
}

Discriminant discriminantAround(Site S, Model &M) {
  auto &Body = M.get<Code>();
  Discriminant Most = Discriminant::None;
  for (const Stmt *Inner = S.E, *Outer;
       Most != Discriminant::Tag && (Outer = Body.parentOf(*S.Owner, *Inner));
       Inner = Outer)
    Most = std::max(Most, readBy(*Outer, *Inner, M.context()));
  return Most;
}

} // namespace clang::embedded_align
