#include "utils/embedded-align/fix/ApplyFixes.h"
#include "utils/embedded-align/fix/Vetting.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "llvm/Support/FileSystem.h"

namespace clang::embedded_align::tool {

/// A file is replaced by a new one, which its other names would not lead to.
static void leaveOutHardLinks(FixSet &Fixes) {
  Objections Found;
  for (Fix F : Fixes.kept())
    for (const Edit &Change : F->Fix)
      if (llvm::sys::fs::file_status Status;
          !status(Change.Begin.File, Status) && Status.getLinkCount() > 1)
        Found[F] = "the file has other hard links, which would keep the old "
                   "text";
  Fixes.leaveOut(Found);
}

Expected<FixOutcome> applyFixes(ArrayRef<StoredFinding> Findings,
                                const Project &Whole, const Workers &Pool) {
  FixSet Fixes(Findings);
  leaveOutHardLinks(Fixes);
  Expected<Originals> Old = readOriginals(Fixes.kept());
  if (!Old)
    return Old.takeError();
  vetFixes(Fixes, *Old, Whole, Pool);

  FixOutcome Outcome;
  Outcome.LeftOut = Fixes.leftOut();
  std::vector<FileContent> Files;
  for (auto &[Path, New] : makeDraft(*Old, Fixes.kept())) {
    Outcome.Edits += New.Edits;
    Outcome.Files.push_back(Path.str());
    Files.push_back({Path.str(), std::move(New.Text), Old->at(Path)});
  }
  if (Error Failed = writeAtomically(Files))
    return Failed;
  return Outcome;
}

} // namespace clang::embedded_align::tool
