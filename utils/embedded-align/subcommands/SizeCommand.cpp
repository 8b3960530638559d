// `size`: reports what each function would save, and holds it to a budget.

#include "utils/embedded-align/size/Size.h"
#include "utils/embedded-align/subcommands/Subcommands.h"
#include "utils/embedded-align/support/Phrases.h"

namespace clang::embedded_align::tool {

Expected<ExitStatus> runSize(const Project &Files, const Options &Given) {
  Expected<SizeOutcome> Outcome =
      sizeProject(Files, Workers(Given.Jobs), Given.Question);
  if (!Outcome)
    return Outcome.takeError();
  Report R = reportOn(Files, std::move(Outcome->Failures));
  R.ListsAllFunctions = Given.AllFunctions;
  SizeReport &Sizes = R.Sizes.emplace(std::move(Outcome->Sizes));
  Sizes.Budget = Given.MaxDelta;
  llvm::erase_if(Sizes.Functions, [&](const SymbolCost &F) {
    return Files.Excluded.contains(F.File);
  });
  for (const SymbolCost &F : Sizes.Functions)
    if (F.OmitsAssembly)
      tell("warning: " + placeInWords(F.File, F.Line) + ": the sizes of '" +
           F.Name + "' leave out inline assembly that LLVM cannot assemble");
  return publish(R, Given,
                 llvm::any_of(Sizes.Functions, [&](const SymbolCost &F) {
                   return Sizes.isOverBudget(F);
                 }));
}

} // namespace clang::embedded_align::tool
