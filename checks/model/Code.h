// The code that a declaration runs, found by walking down from it. Clang's
// parent map is not used: it costs a walk of the whole unit, and in clangd it
// leaves out the preamble.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_CODE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_CODE_H

#include "checks/model/Model.h"
#include "clang/AST/Expr.h"
#include <optional>
#include <vector>

namespace clang::embedded_align {

/// An expression, and the function or global variable whose code holds it.
struct Site {
  const Decl *Owner;
  const Expr *E;

  /// Another expression of the same owner.
  Site at(const Expr *Other) const { return {Owner, Other}; }
};

/// The type of the object that \p E names or points to; null for an integer.
inline QualType objectType(const Expr &E) {
  return E.isGLValue() ? E.getType() : E.getType()->getPointeeType();
}

/// The first operand of \p E, below all its casts and binary operators.
inline const Expr &leftmostOperand(const Expr &E) {
  const Expr *Part = E.IgnoreParenCasts();
  while (const auto *Binary = dyn_cast<BinaryOperator>(Part))
    Part = Binary->getLHS()->IgnoreParenCasts();
  return *Part;
}

/// A read or write of an object, as the source spells it.
struct Access {
  enum Kind { Read, Write, Modify };

  Kind Does;
  /// The load, assignment, increment or trivial copy.
  Site Operation;
  /// The lvalue that is accessed, without parentheses.
  const Expr *Object;
  /// The right-hand side of an assignment, or null.
  const Expr *Value = nullptr;

  Site object() const { return Operation.at(Object); }
};

/// The access that \p Operation performs, if it is one. A struct assignment
/// is a write of its left side; the read of its right side is a read of its
/// own in C, and only the write's Value in C++.
std::optional<Access> accessAt(Site Operation);

/// Whether \p E is a call to `std::bit_cast`.
bool callsBitCast(const Expr &E);

/// The member or element that \p E stands for, if it names a structured
/// binding. Otherwise \p E.
const Expr &throughBinding(const Expr &E);

/// Whether \p E names a member of a union.
bool isUnionMember(const Expr &E);

struct Statement {
  const Stmt *S;
  /// Null at the top of the owner.
  const Stmt *Parent;
};

/// The statements that \p Owner can execute, parents first. Unevaluated
/// operands, branches ruled out by a constant, and the bodies of lambdas
/// (owners of their own) are left out.
std::vector<Statement> findStatements(const Decl &Owner);

/// Remembers what each owner's statements hold.
class Code {
public:
  Code() = default;
  explicit Code(Model &) {}

  ArrayRef<Statement> statementsOf(const Decl &Owner) {
    return bodyOf(Owner).Statements;
  }

  /// What a check can select in \p Owner: accesses, conversions of pointers
  /// and references, members that may not be accessed, calls, and atomic and
  /// new expressions. Accesses to a plain variable by its name are left out.
  ArrayRef<const Expr *> operationsOf(const Decl &Owner) {
    return sorted(Owner).Operations;
  }

  /// The operations that can give an address a type: conversions, new
  /// expressions, members that may not be accessed, and reads of a union.
  ArrayRef<const Expr *> retypingsOf(const Decl &Owner) {
    return sorted(Owner).Retypings;
  }

  /// The operations that reach past ordinary memory: calls, and atomic and
  /// volatile accesses.
  ArrayRef<const Expr *> effectsOf(const Decl &Owner) {
    return sorted(Owner).Effects;
  }

  /// The statement around \p S, or null at the top of \p Owner.
  const Stmt *parentOf(const Decl &Owner, const Stmt &S);

  /// The innermost loop that holds \p Inner, or null.
  const Stmt *loopAround(Site Inner);

  /// The expressions in \p Owner that name \p Variable.
  ArrayRef<const Expr *> referencesTo(const Decl &Owner,
                                      const ValueDecl &Variable);

  /// Those of them that come before \p Name, which is one.
  ArrayRef<const Expr *> referencesBefore(const Decl &Owner,
                                          const DeclRefExpr &Name);

private:
  struct Body {
    std::vector<Statement> Statements;
    bool IsSorted = false;
    SmallVector<const Expr *, 4> Operations, Retypings, Effects;
    llvm::DenseMap<const Stmt *, const Stmt *> Parents;
    llvm::DenseMap<const ValueDecl *, SmallVector<const Expr *, 2>> References;
    /// The place of each name among the references to its variable.
    llvm::DenseMap<const Expr *, unsigned> Ranks;
  };
  Body &bodyOf(const Decl &Owner);
  const Body &sorted(const Decl &Owner);
  const Body &linked(const Decl &Owner);

  llvm::DenseMap<const Decl *, std::unique_ptr<Body>> Bodies;
  /// Questions come in runs about one owner.
  std::pair<const Decl *, Body *> Last = {};
};

} // namespace clang::embedded_align

#endif
