#include "plugin/frontend/UsedCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

/// \p D, if it is a header's function that is emitted only where it is used.
static const FunctionDecl *asOptional(const Decl *D) {
  const auto *Function = dyn_cast<FunctionDecl>(D);
  ASTContext &AST = D->getASTContext();
  // An alias uses its target without referring to it.
  bool IsOptional = Function && Function->isInlined() &&
                    (Function->isReferenced() || !Function->isUsed()) &&
                    !AST.getSourceManager().isInMainFile(D->getLocation()) &&
                    !AST.DeclMustBeEmitted(Function);
  return IsOptional ? Function : nullptr;
}

/// Appends what \p S can run or refer to.
static void appendParts(const Stmt &S, SmallVectorImpl<const Stmt *> &Parts,
                        llvm::DenseSet<const Decl *> &Reached) {
  auto Reach = [&](const FunctionDecl *Function) {
    if (Function && Function->hasBody(Function) &&
        Reached.insert(Function).second)
      Parts.push_back(Function->getBody());
  };
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return Reach(dyn_cast<FunctionDecl>(Name->getDecl()));
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    for (const Decl *D : Declaration->decls())
      if (const auto *Cleanup = D->getAttr<CleanupAttr>())
        Reach(Cleanup->getFunctionDecl());
  llvm::append_range(Parts, S.children());
}

/// Drops the functions that only other unused ones refer to. In C, a function
/// is never used without being named.
static void dropUnreached(std::vector<const Decl *> &Definitions) {
  llvm::DenseSet<const Decl *> Reached;
  SmallVector<const Stmt *, 64> Parts;
  for (const Decl *D : Definitions) {
    if (asOptional(D))
      continue;
    Reached.insert(D);
    const auto *Variable = dyn_cast<VarDecl>(D);
    Parts.push_back(Variable ? Variable->getInit() : D->getBody());
  }
  if (Reached.size() == Definitions.size())
    return;
  while (!Parts.empty())
    if (const Stmt *S = Parts.pop_back_val())
      appendParts(*S, Parts, Reached);
  llvm::erase_if(Definitions,
                 [&](const Decl *D) { return !Reached.contains(D); });
}

void dropUnusedCode(std::vector<const Decl *> &Definitions) {
  if (Definitions.empty() || Definitions.front()->getLangOpts().EmitAllDecls)
    return;
  llvm::erase_if(Definitions, [](const Decl *D) {
    return !D->isReferenced() && asOptional(D);
  });
  if (!Definitions.empty() && !Definitions.front()->getLangOpts().CPlusPlus)
    dropUnreached(Definitions);
}

} // namespace clang::embedded_align
