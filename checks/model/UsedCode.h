// Which functions and variables can be part of a file's object. A vendor's
// headers define thousands of inline functions that a file never uses, and
// checking them all can double the time of the compile.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_USEDCODE_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_USEDCODE_H

#include "checks/model/Code.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align {

/// Functions with a body and globals with an initialiser.
using OwnerSet = llvm::SetVector<const Decl *>;

class UsedCode {
public:
  UsedCode(const ASTContext &Context, Code &Bodies);
  explicit UsedCode(Model &M) : UsedCode(M.context(), M.get<Code>()) {}

  /// The definitions that matter whether or not anything refers to them: the
  /// main file's, and those that are always emitted. They include templates,
  /// and code that has errors.
  ArrayRef<const Decl *> roots() const { return Roots; }

  /// The roots that are code, in the order of the source, and then all that
  /// they can run or refer to.
  const OwnerSet &all();
  bool contains(const Decl &Definition);

  /// The same from every definition that is not in a system header.
  OwnerSet withUnused() const;

private:
  const ASTContext &Context;
  Code &Bodies;
  std::vector<const Decl *> Roots;
  std::optional<OwnerSet> All;
};

} // namespace clang::embedded_align

#endif
