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

/// Calls \p Visit on each statement that \p Owner can execute, parents first,
/// with that statement's parent. Unevaluated operands, branches ruled out by a
/// constant, and the bodies of lambdas (owners of their own) are left out.
void walkCode(
    const Decl &Owner,
    llvm::function_ref<void(const Stmt &S, const Stmt *Parent)> Visit);

class Code {
public:
  explicit Code(Model &) {}

  /// What a check can select in \p Owner: accesses, conversions of pointers
  /// and references, members that may not be accessed, calls, and atomic and
  /// new expressions. Accesses to a plain variable by its name are left out.
  ArrayRef<const Expr *> operationsOf(const Decl &Owner);

  /// The statement around \p S, or null at the top of \p Owner.
  const Stmt *parentOf(const Decl &Owner, const Stmt &S);

  /// The expressions in \p Owner that name \p Variable.
  ArrayRef<const Expr *> referencesTo(const Decl &Owner,
                                      const ValueDecl &Variable);

private:
  struct Links {
    llvm::DenseMap<const Stmt *, const Stmt *> Parents;
    llvm::DenseMap<const ValueDecl *, SmallVector<const Expr *, 2>> References;
  };
  const Links &linksOf(const Decl &Owner);

  llvm::DenseMap<const Decl *, std::vector<const Expr *>> Operations;
  llvm::DenseMap<const Decl *, std::unique_ptr<Links>> AllLinks;
};

} // namespace clang::embedded_align

#endif
