#include "checks/model/Definitions.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

using DeclList = SmallVectorImpl<const Decl *>;

static bool isDefinition(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Function->doesThisDeclarationHaveABody();
  const auto *Variable = dyn_cast<VarDecl>(&D);
  return Variable && Variable->isFileVarDecl() && Variable->hasInit();
}

static bool canHoldDefinitions(const Decl &D) {
  if (isa<FunctionDecl>(D))
    return D.getLangOpts().CPlusPlus && isDefinition(D);
  return isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl,
             FriendDecl, RedeclarableTemplateDecl, BlockDecl, CapturedDecl>(D);
}

template <typename Template>
static void appendSpecializations(const Decl &D, DeclList &Out) {
  if (const auto *Primary = dyn_cast<Template>(&D))
    for (const Decl *Specialization : Primary->specializations())
      llvm::append_range(Out, Specialization->redecls());
}

static void appendChildren(const Decl &D, DeclList &Out) {
  // A lambda's class and a local class are among their function's
  // declarations, so there is no need to look through its statements.
  if (const auto *Scope = dyn_cast<DeclContext>(&D)) {
    if (!Scope->isDependentContext())
      llvm::append_range(Out, Scope->decls());
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (const Decl *Named = Friend->getFriendDecl())
      Out.push_back(Named);
  } else if (D.isCanonicalDecl()) {
    appendSpecializations<FunctionTemplateDecl>(D, Out);
    appendSpecializations<ClassTemplateDecl>(D, Out);
    appendSpecializations<VarTemplateDecl>(D, Out);
  }
}

std::vector<const Decl *>
findDefinitions(ArrayRef<const Decl *> Roots,
                llvm::function_ref<bool(const Decl &)> Skip) {
  std::vector<const Decl *> Found;
  llvm::DenseSet<const Decl *> Seen;
  SmallVector<const Decl *> Stack(llvm::reverse(Roots));
  while (!Stack.empty()) {
    const Decl &D = *Stack.pop_back_val();
    bool Defines = isDefinition(D), Holds = canHoldDefinitions(D);
    if ((!Defines && !Holds) || Skip(D) || !Seen.insert(&D).second)
      continue;
    if (Defines)
      Found.push_back(&D);
    if (Holds) {
      size_t First = Stack.size();
      appendChildren(D, Stack);
      std::reverse(Stack.begin() + First, Stack.end());
    }
  }
  return Found;
}

std::vector<const Decl *> scopeOf(const ASTContext &Context) {
  std::vector<const Decl *> Scope;
  for (const Decl *D : Context.getTraversalScope())
    if (const auto *Unit = dyn_cast<TranslationUnitDecl>(D))
      llvm::copy_if(Unit->noload_decls(), std::back_inserter(Scope),
                    [](const Decl *Own) { return !Own->isFromASTFile(); });
    else
      Scope.push_back(D);
  return Scope;
}

std::vector<const VarDecl *> findGlobals(const ASTContext &Context) {
  std::vector<const VarDecl *> Found;
  std::vector<const Decl *> Scope = scopeOf(Context);
  for (size_t Next = 0; Next < Scope.size(); ++Next) {
    const Decl *D = Scope[Next];
    if (isa<NamespaceDecl, LinkageSpecDecl>(D))
      llvm::append_range(Scope, cast<DeclContext>(D)->noload_decls());
    else if (isa<VarDecl>(D) && !D->isTemplated() && !D->isInvalidDecl())
      Found.push_back(cast<VarDecl>(D));
  }
  return Found;
}

} // namespace clang::embedded_align
