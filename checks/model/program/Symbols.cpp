#include "checks/model/program/Symbols.h"
#include "checks/model/Definitions.h"
#include "checks/model/Types.h"
#include "checks/model/UsedCode.h"
#include "checks/model/outside/Outside.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align {

/// The function or the static variable that \p S names, or null.
static const ValueDecl *symbolNamedBy(const Stmt &S) {
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    Named = Name->getDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    Named = Member->getMemberDecl();
  if (!Named || Named->isInvalidDecl() || Named->isTemplated())
    return nullptr;
  if (const auto *Variable = dyn_cast<VarDecl>(Named))
    return Variable->hasGlobalStorage() ? Named : nullptr;
  return dyn_cast<FunctionDecl>(Named);
}

static bool runsUnnamed(const ValueDecl &D) {
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return D.getLangOpts().CPlusPlus && Variable->hasInit() &&
           !Variable->hasConstantInitialization();
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  return !D.getIdentifier() || (Method && Method->isVirtual());
}

/// An interrupt handler has no parameters, and the hooks of a C library have
/// reserved names. A table is found by its section as often as by its name.
static bool mayBeEntry(const ValueDecl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (!Function || !Function->getIdentifier())
    return true;
  StringRef Name = Function->getName();
  return Function->param_empty() || Name == "main" || Name.starts_with("_") ||
         llvm::any_of(Function->attrs(),
                      llvm::IsaPred<UsedAttr, RetainAttr, SectionAttr,
                                    ConstructorAttr, CmseNSEntryAttr>);
}

std::vector<Symbol>
listSymbols(Model &M, llvm::function_ref<unsigned(StringRef)> WordFor) {
  ASTContext &Context = M.context();
  const SourceManager &SM = Context.getSourceManager();
  auto &Names = M.get<Outside>();
  ASTNameGenerator Mangler(Context);
  llvm::MapVector<Key, Symbol> All;

  auto Add = [&](const ValueDecl &D, bool IsOwner) {
    Key Of = Names.keyOf(Entity::in(D, Entity::Itself));
    const auto *Variable = dyn_cast<VarDecl>(&D);
    bool IsDefined = IsOwner || (Variable && Variable->hasDefinition());
    // A function matters only where it is defined.
    if (!Variable && !IsOwner)
      return Of;
    Symbol &S = All[Of];
    if (S.Of && !IsOwner)
      return Of;
    S.Of = Of;
    S.Name = WordFor(Mangler.getName(&D));
    S.IsFunction = !Variable;
    S.IsDefined = IsDefined;
    S.IsExported = D.isExternallyVisible();
    if (!IsDefined)
      return Of;
    if (Variable)
      S.Size =
          sizeOf(Variable->getMostRecentDecl()->getType(), Context).value_or(0);
    const ValueDecl &Defined =
        Variable && Variable->getDefinition() ? *Variable->getDefinition() : D;
    S.IsImplicit = runsUnnamed(Defined);
    S.MayBeEntry = mayBeEntry(Defined);
    Remark First = Names.remarkAt(SM.getExpansionLoc(Defined.getBeginLoc()));
    S.File = WordFor(First.File);
    S.FirstLine = First.Line;
    S.LastLine =
        Names.remarkAt(SM.getExpansionRange(Defined.getEndLoc()).getEnd()).Line;
    return Of;
  };

  for (const Decl *Owner : M.get<UsedCode>().all()) {
    llvm::SmallSetVector<Key, 16> Uses;
    for (auto [S, Parent] : M.get<Code>().statementsOf(*Owner)) {
      if (const ValueDecl *Named = symbolNamedBy(*S))
        Uses.insert(Add(*Named, false));
      if (const auto *Declaration = dyn_cast<DeclStmt>(S))
        for (const Decl *Local : Declaration->decls())
          if (const auto *Cleanup = Local->getAttr<CleanupAttr>())
            Uses.insert(Add(*Cleanup->getFunctionDecl(), false));
    }
    Key Of = Add(*cast<ValueDecl>(Owner), true);
    All[Of].Uses.assign(Uses.begin(), Uses.end());
  }
  for (const VarDecl *Variable : findGlobals(Context))
    if (Variable->isThisDeclarationADefinition() &&
        !Variable->isInvalidDecl() && !Variable->isTemplated() &&
        Variable->isExternallyVisible())
      Add(*Variable, false);

  std::vector<Symbol> Listed;
  for (auto &[Of, S] : All)
    Listed.push_back(std::move(S));
  return Listed;
}

} // namespace clang::embedded_align
