#include "checks/model/device/FixedAddresses.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Whether \p D is a definition whose code can run or be read.
static bool isUsedDefinition(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->doesThisDeclarationHaveABody() &&
           (Function->isUsed() || !Function->isInlined());
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && Variable->hasInit();
}

FixedAddresses::FixedAddresses(Model &M) : M(M) {
  // Only in C are all definitions at the top of the unit.
  InUsedCode = M.context().getLangOpts().CPlusPlus ||
               llvm::any_of(M.context().getTranslationUnitDecl()->decls(),
                            [&](const Decl *D) {
                              return !D->isInvalidDecl() &&
                                     isUsedDefinition(*D) && areMadeIn(*D);
                            });
}

/// Whether \p Integer is a pointer that has been rounded or moved.
static bool startsFromPointer(const Expr *Integer) {
  while (true) {
    Integer = Integer->IgnoreParenCasts();
    const auto *Binary = dyn_cast<BinaryOperator>(Integer);
    if (!Binary || !(Binary->isAdditiveOp() || Binary->getOpcode() == BO_And))
      return Integer->getType()->isPointerType() ||
             Integer->getType()->isArrayType();
    Integer = Binary->getLHS();
  }
}

bool FixedAddresses::areMadeIn(const Decl &Owner) {
  auto [Known, IsNew] = Owners.try_emplace(&Owner);
  if (IsNew)
    Known->second =
        llvm::any_of(M.get<Code>().operationsOf(Owner), [](const Expr *E) {
          const auto *Cast = dyn_cast<CastExpr>(E);
          return Cast && Cast->getCastKind() == CK_IntegralToPointer &&
                 !startsFromPointer(Cast->getSubExpr());
        });
  return Known->second;
}

} // namespace clang::embedded_align
