#include "checks/fixes/AlignVariables.h"
#include "checks/fixes/Editable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"

using llvm::Align;

namespace clang::embedded_align {

/// The variable whose alignment alone keeps \p A from \p Required.
static const VarDecl *variableToAlign(const Address &A, Align Required) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(A.From->Decl);
  if (A.From->Is != Origin::Object || !Variable || isa<ParmVarDecl>(Variable) ||
      A.alignmentGiven(Required) < Required)
    return nullptr;
  // An attribute on an `extern` declaration would only hide the fault, and a
  // variable in a section may be one row of a table that the linker joins.
  if (!Variable->hasDefinition() || Variable->hasAttr<AsmLabelAttr>() ||
      (Variable->hasAttr<SectionAttr>() && !Variable->getType()->isArrayType()))
    return nullptr;
  // Another instantiation may need another alignment.
  const auto *Function = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  if (Variable->getTemplateInstantiationPattern() ||
      (Function && Function->isTemplateInstantiation()))
    return nullptr;
  // In C, a tentative definition is one too.
  const VarDecl *Definition = Variable->getDefinition();
  for (const VarDecl *Other : Variable->redecls())
    if (!Definition && Other->isThisDeclarationADefinition())
      Definition = Other;
  return Definition;
}

SmallVector<FixItHint, 2> alignVariables(ArrayRef<Misalignment> Faults,
                                         Align Required,
                                         const ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  SmallVector<FixItHint, 2> Edits;
  llvm::SmallPtrSet<const VarDecl *, 2> Done;
  for (const Misalignment &Fault : Faults) {
    const VarDecl *Variable = variableToAlign(Fault.At, Required);
    if (!Variable)
      return {};
    if (!Done.insert(Variable).second)
      continue;
    SourceLocation End = Variable->DeclaratorDecl::getSourceRange().getEnd();
    if (!isEditable(End, SM) || !isEditable(Variable->getLocation(), SM))
      return {};
    Edits.push_back(FixItHint::CreateInsertion(
        Lexer::getLocForEndOfToken(End, 0, SM, Context.getLangOpts()),
        (" __attribute__((aligned(" + Twine(Required.value()) + ")))").str()));
  }
  return Edits;
}

} // namespace clang::embedded_align
