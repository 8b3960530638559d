#include "checks/fixes/Hoisting.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

namespace clang::embedded_align {

/// Whether \p Child runs exactly once, and with nothing sequenced before it,
/// each time that \p Parent does.
static bool runsFirstIn(const Stmt &Parent, const Stmt &Child,
                        const ASTContext &Context) {
  // C++17 orders the operands of calls, subscripts and shifts too.
  if (isa<Expr>(Parent) && Context.getLangOpts().CPlusPlus &&
      !accessAt({nullptr, cast<Expr>(&Parent)}))
    for (const Stmt *Before : Parent.children()) {
      if (Before == &Child)
        break;
      if (isa_and_nonnull<Expr>(Before) &&
          cast<Expr>(Before)->HasSideEffects(Context))
        return false;
    }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return !(Binary->isLogicalOp() || Binary->isCommaOp()) ||
           Binary->getLHS() == &Child;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return Choice->getCond() == &Child;
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getCond() == &Child && !If->hasInitStorage() &&
           !If->hasVarStorage();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Parent))
    return Switch->getCond() == &Child && !Switch->hasInitStorage() &&
           !Switch->hasVarStorage();
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Parent))
    return Declaration->isSingleDecl() &&
           cast<VarDecl>(Declaration->getSingleDecl())->hasLocalStorage();
  return isa<ParenExpr, CastExpr, UnaryOperator, ArraySubscriptExpr, MemberExpr,
             CallExpr, ExprWithCleanups, ReturnStmt>(Parent);
}

/// Whether \p Child is a statement of its own in \p Parent.
static bool isStatementOf(const Stmt &Parent, const Stmt &Child) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getThen() == &Child || If->getElse() == &Child;
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return For->getBody() == &Child;
  if (const auto *While = dyn_cast<WhileStmt>(&Parent))
    return While->getBody() == &Child;
  return isa<CompoundStmt, SwitchCase, LabelStmt>(Parent);
}

std::optional<Statement> hoistingPoint(Site Part, Code &Body) {
  const Decl &Owner = *Part.Owner;
  const Stmt *Inner = Part.E, *Around;
  while ((Around = Body.parentOf(Owner, *Inner)) &&
         !isStatementOf(*Around, *Inner)) {
    if (!runsFirstIn(*Around, *Inner, Owner.getASTContext()))
      return std::nullopt;
    Inner = Around;
  }
  // The last statement of `({ … })` has a value, which a rewrite would change.
  if (!Around || isa_and_nonnull<StmtExpr>(Body.parentOf(Owner, *Around)))
    return std::nullopt;
  return Statement{Inner, Around};
}

} // namespace clang::embedded_align
