#include "checks/model/Locals.h"

namespace clang::embedded_align {

const Stmt *userOf(Site E, Code &Body) {
  const Stmt *Parent = Body.parentOf(*E.Owner, *E.E);
  while (isa_and_nonnull<ParenExpr>(Parent))
    Parent = Body.parentOf(*E.Owner, *Parent);
  return Parent;
}

std::optional<Access> accessByName(Site Name, Code &Body) {
  const auto *User = dyn_cast_or_null<Expr>(userOf(Name, Body));
  return User ? accessAt(Name.at(User)) : std::nullopt;
}

const BinaryOperator *assignmentTo(Site Name, Code &Body) {
  std::optional<Access> Use = accessByName(Name, Body);
  return Use && Use->Object == Name.E
             ? dyn_cast<BinaryOperator>(Use->Operation.E)
             : nullptr;
}

static bool isPartOf(Site Inner, const Expr &Outer, Code &Body) {
  const Stmt *S = Inner.E;
  while (S && S != &Outer)
    S = Body.parentOf(*Inner.Owner, *S);
  return S;
}

const BinaryOperator *assignmentBefore(Site Name, Code &Body) {
  for (const Expr *Earlier : llvm::reverse(
           Body.referencesBefore(*Name.Owner, *cast<DeclRefExpr>(Name.E))))
    // In `x = x | 1` the left side comes first, and takes effect last.
    if (const BinaryOperator *Assignment = assignmentTo(Name.at(Earlier), Body);
        Assignment && !isPartOf(Name, *Assignment, Body))
      return Assignment;
  return nullptr;
}

const VarDecl *localSetBy(const Stmt *Parent, const Stmt *Child) {
  const VarDecl *Variable = nullptr;
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(Parent)) {
    for (const Decl *D : Declaration->decls())
      if (isa<VarDecl>(D) && cast<VarDecl>(D)->getInit() == Child)
        Variable = cast<VarDecl>(D);
  } else if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Parent);
             Assignment && Assignment->isAssignmentOp()) {
    // A reference and a capture stand for something else.
    if (const auto *Name =
            dyn_cast<DeclRefExpr>(Assignment->getLHS()->IgnoreParens());
        Name && !Name->getDecl()->getType()->isReferenceType() &&
        !Name->refersToEnclosingVariableOrCapture())
      Variable = dyn_cast<VarDecl>(Name->getDecl());
  }
  return Variable && Variable->hasLocalStorage() ? Variable : nullptr;
}

} // namespace clang::embedded_align
