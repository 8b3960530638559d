#include "checks/program/UnusedCode.h"
#include "checks/model/Target.h"
#include "checks/model/UsedCode.h"
#include "checks/model/outside/Outside.h"
#include "checks/wording/AddressNotes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align {

namespace {

/// The text of the file's definitions, by where each begins.
struct DefinitionTexts {
  struct Text {
    SourceLocation End;
    /// Null if the program uses any definition that begins there, as one
    /// instantiation of a template may.
    const FunctionDecl *Unused;
  };

  explicit DefinitionTexts(Model &M) {
    const SourceManager &SM = M.context().getSourceManager();
    for (const Decl *Owner : M.get<UsedCode>().all()) {
      if (Owner->getParentFunctionOrMethod())
        continue;
      CharSourceRange Range = SM.getExpansionRange(Owner->getSourceRange());
      const auto *Function = dyn_cast<FunctionDecl>(Owner);
      Text &Own =
          All.try_emplace(Range.getBegin(), Text{Range.getEnd(), Function})
              .first->second;
      if (!Function || !M.get<Outside>().isUnused(*Function))
        Own.Unused = nullptr;
    }
  }

  std::map<SourceLocation, Text> All;
};

} // namespace

void holdBackIfUnused(Finding &F, Model &M) {
  // On a strict core a proven fault is shown all the same, since assembly may
  // call any function. On other cores it still depends on which instructions
  // are chosen.
  if (F.Is == Certainty::Assumed || !M.get<Outside>().isConnected() ||
      (F.Is == Certainty::Certain && F.Does == Harm::Stops &&
       M.get<Target>().core().IsStrict))
    return;
  SourceLocation Where =
      M.context().getSourceManager().getExpansionLoc(F.Where);
  const auto &Texts = M.get<DefinitionTexts>().All;
  auto After = Texts.upper_bound(Where);
  if (After == Texts.begin())
    return;
  auto [End, Unused] = std::prev(After)->second;
  if (!Unused || End < Where)
    return;
  F.Is = Certainty::Assumed;
  noteAssumption(F, Unused, "code that nothing in the program leads to",
                 "unused");
}

} // namespace clang::embedded_align
