#include "checks/program/UnusedCode.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/outside/Outside.h"
#include "checks/wording/AddressNotes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align {

void holdBackIfUnused(Finding &F, Model &M) {
  auto &Program = M.get<Outside>();
  if (F.Is == Certainty::Assumed || !Program.isConnected())
    return;
  const SourceManager &SM = M.context().getSourceManager();
  SourceLocation Where = SM.getExpansionLoc(F.Where);
  // A template's instantiations, or the functions of one macro, share a place.
  const FunctionDecl *Unused = nullptr;
  for (const Decl *Owner : M.get<LocalAddresses>().usedCode()) {
    CharSourceRange Text = SM.getExpansionRange(Owner->getSourceRange());
    if (Where < Text.getBegin() || Text.getEnd() < Where)
      continue;
    Unused = dyn_cast<FunctionDecl>(Owner);
    if (!Unused || !Program.isUnused(*Unused))
      return;
  }
  if (!Unused)
    return;
  F.Is = Certainty::Assumed;
  noteAssumption(F, Unused, "code that nothing in the program leads to",
                 "unused");
}

} // namespace clang::embedded_align
