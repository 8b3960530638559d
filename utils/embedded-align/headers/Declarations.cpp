#include "utils/embedded-align/headers/Declarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

namespace clang::embedded_align::tool {

static void visitMembers(const DeclContext &Scope,
                         llvm::function_ref<void(const Decl &)> Visit) {
  for (const Decl *D : Scope.decls()) {
    if (D->isImplicit() || (Scope.isRecord() && !isa<TagDecl>(D)))
      continue;
    const auto *Tag = dyn_cast<TagDecl>(D);
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D)) {
      visitMembers(*cast<DeclContext>(D), Visit);
      continue;
    }
    if (!Tag || Tag->getIdentifier())
      Visit(*D);
    // C has one scope for all tags, and for the constants of all enums.
    const auto *Enum = dyn_cast<EnumDecl>(D);
    if (Tag && (!D->getLangOpts().CPlusPlus || (Enum && !Enum->isScoped())))
      visitMembers(*Tag, Visit);
  }
}

void forEachDeclaration(const ASTContext &AST,
                        llvm::function_ref<void(const Decl &)> Visit) {
  visitMembers(*AST.getTranslationUnitDecl(), Visit);
}

static bool isEmitted(const Decl &D) {
  if (D.isTemplated())
    return false;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    return llvm::any_of(Class->decls(), [](const Decl *Member) {
      return !Member->isImplicit() && isEmitted(*Member);
    });
  return D.hasDefiningAttr() || D.hasAttr<WeakRefAttr>() ||
         D.getASTContext().DeclMustBeEmitted(&D);
}

const IdentifierInfo *nameThatUses(const Decl &D) {
  const auto *Named = dyn_cast<NamedDecl>(&D);
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&D);
  if (!Named || isEmitted(D) ||
      (Instance && Instance->getSpecializationKind() ==
                       TSK_ExplicitInstantiationDefinition))
    return nullptr;
  // A member may be called with no name, but its class has one somewhere.
  while (const auto *Class = dyn_cast<CXXRecordDecl>(Named->getDeclContext()))
    Named = Class;
  if (const TemplateDecl *Deduced =
          Named->getDeclName().getCXXDeductionGuideTemplate())
    Named = Deduced;
  return Named->getIdentifier();
}

} // namespace clang::embedded_align::tool
