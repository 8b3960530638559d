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

/// The outermost class around \p D, or else \p D itself.
static const NamedDecl *outermost(const NamedDecl *D) {
  while (const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext()))
    D = Class;
  return D;
}

/// An operator is found by its operands, one of which has a class or an enum
/// for its type. These are the names of such types among its parameters.
static SmallVector<const IdentifierInfo *, 2>
operandNames(const FunctionDecl &Operator) {
  SmallVector<const IdentifierInfo *, 2> Names;
  for (const ParmVarDecl *Parameter : Operator.parameters()) {
    QualType Type =
        Parameter->getType().getNonReferenceType().getCanonicalType();
    const NamedDecl *Class = Type->getAsTagDecl();
    if (const auto *Instance = dyn_cast<TemplateSpecializationType>(Type))
      Class = dyn_cast_or_null<ClassTemplateDecl>(
          Instance->getTemplateName().getAsTemplateDecl());
    if (!Class)
      continue;
    if (!outermost(Class)->getIdentifier())
      return {};
    Names.push_back(outermost(Class)->getIdentifier());
  }
  return Names;
}

static bool isWholeInstance(const Decl &D) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&D);
  return Instance && Instance->getSpecializationKind() ==
                         TSK_ExplicitInstantiationDefinition;
}

/// The other names whose meaning \p D adds to.
static void addSideNames(const Decl &D,
                         SmallVectorImpl<const IdentifierInfo *> &Names) {
  // An option may name a struct by any of its typedefs.
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
    if (const RecordDecl *Record = Alias->getUnderlyingType()
                                       ->getBaseElementTypeUnsafe()
                                       ->getAsRecordDecl()) {
      const NamedDecl *First = Record->getTypedefNameForAnonDecl();
      if (const IdentifierInfo *Name =
              outermost(First ? First : Record)->getIdentifier())
        Names.push_back(Name);
    }
  // An `extern` in a block passes its attributes on.
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    for (const Decl *Local : Function->decls())
      if (Local->isLocalExternDecl() && cast<NamedDecl>(Local)->getIdentifier())
        Names.push_back(cast<NamedDecl>(Local)->getIdentifier());
}

SmallVector<const IdentifierInfo *, 2> namesThatUse(const Decl &D) {
  if (!isa<NamedDecl>(D) || isEmitted(D) || isWholeInstance(D))
    return {};
  // A member may be called with no name, but its class has one somewhere.
  const NamedDecl *Named = outermost(cast<NamedDecl>(&D));
  DeclarationName Name = Named->getDeclName();
  if (const TemplateDecl *Deduced = Name.getCXXDeductionGuideTemplate())
    return {Deduced->getIdentifier()};
  if (Name.getCXXOverloadedOperator() > OO_Array_Delete &&
      Named->getAsFunction())
    return operandNames(*Named->getAsFunction());
  if (!Named->getIdentifier())
    return {};
  SmallVector<const IdentifierInfo *, 2> Names = {Named->getIdentifier()};
  addSideNames(D, Names);
  return Names;
}

uint16_t kindOf(const Decl &D) {
  auto Bit = [](unsigned Kind, bool IsDefinition) {
    return 2 << (2 * Kind + IsDefinition);
  };
  if (const auto *Tag = dyn_cast<TagDecl>(&D))
    return Bit(0, Tag->isThisDeclarationADefinition());
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return Bit(1, Variable->hasInit());
  // In C, these decide whether an inline function is emitted.
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return Bit(Function->isStatic() ? 2
               : Function->isInlineSpecified()
                   ? 3 + (Function->getStorageClass() == SC_Extern)
                   : 5,
               Function->doesThisDeclarationHaveABody());
  return Bit(6, isa<TypedefNameDecl>(D));
}

static void addOptionalMembers(const Decl &D,
                               SmallVectorImpl<const NamedDecl *> &Found);

static void addMembersOf(const CXXRecordDecl &Class,
                         SmallVectorImpl<const NamedDecl *> &Found) {
  // In `int count, size();` two members begin with one token.
  SourceLocation Begun;
  for (const Decl *Member : Class.decls())
    if (!Member->isImplicit() &&
        std::exchange(Begun, Member->getBeginLoc()) != Member->getBeginLoc())
      addOptionalMembers(*Member, Found);
}

static void addOptionalMembers(const Decl &D,
                               SmallVectorImpl<const NamedDecl *> &Found) {
  // One that overrides is kept by the name in its base class.
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(D.getAsFunction())) {
    if (Method->getIdentifier() && !Method->isVirtual() && !isEmitted(*Method))
      Found.push_back(cast<NamedDecl>(&D));
    return;
  }
  const auto *Template = dyn_cast<ClassTemplateDecl>(&D);
  const auto *Class =
      Template ? Template->getTemplatedDecl() : dyn_cast<CXXRecordDecl>(&D);
  if (Class && Class->isThisDeclarationADefinition() && !Class->isLambda() &&
      !isTemplateInstantiation(Class->getTemplateSpecializationKind()))
    addMembersOf(*Class, Found);
}

SmallVector<const NamedDecl *> optionalMembers(const Decl &D) {
  SmallVector<const NamedDecl *> Found;
  addOptionalMembers(D, Found);
  return Found;
}

bool instantiatesWholeClass(const ASTContext &AST) {
  bool Found = false;
  if (AST.getLangOpts().CPlusPlus)
    forEachDeclaration(AST,
                       [&](const Decl &D) { Found |= isWholeInstance(D); });
  return Found;
}

} // namespace clang::embedded_align::tool
