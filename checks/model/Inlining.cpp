#include "checks/model/Inlining.h"
#include "checks/model/UsedCode.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align {

bool Inlining::isInlinable(const FunctionDecl &Definition) {
  // About ten lines, counted in nodes of the syntax tree.
  constexpr size_t MaxStatements = 120;
  return Definition.hasBody() && !Definition.isInvalidDecl() &&
         !Definition.isWeak() && !Definition.hasAttr<NoInlineAttr>() &&
         M.get<Code>().statementsOf(Definition).size() <= MaxStatements;
}

const FunctionDecl *Inlining::calleeOf(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
  return Definition && isInlinable(*Definition) ? Definition : nullptr;
}

void Inlining::findCalls() {
  llvm::SetVector<const Decl *> Owners;
  for (const Decl *Root : M.get<UsedCode>().roots())
    Owners.insert(Root);
  for (size_t Next = 0; Next < Owners.size(); ++Next)
    for (const Expr *E : M.get<Code>().effectsOf(*Owners[Next]))
      if (const FunctionDecl *Callee = calleeOf(*E)) {
        Calls[Callee].push_back({Owners[Next], E});
        Owners.insert(Callee);
      }
}

ArrayRef<Site> Inlining::callsTo(const Decl &Owner) {
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  if (!Function || !isInlinable(*Function))
    return {};
  if (!std::exchange(HasCalls, true))
    findCalls();
  auto Found = Calls.find(&Owner);
  return Found == Calls.end() ? ArrayRef<Site>() : Found->second;
}

const Expr *Inlining::argumentFor(const ParmVarDecl &Parameter,
                                  const CallExpr &Call) {
  // The first operand of a member operator is its object.
  unsigned Index = Parameter.getFunctionScopeIndex() +
                   (isa<CXXOperatorCallExpr>(Call) &&
                    isa<CXXMethodDecl>(Parameter.getDeclContext()));
  return Index < Call.getNumArgs() ? Call.getArg(Index) : nullptr;
}

} // namespace clang::embedded_align
