#include "utils/embedded-align/report/Annotations.h"
#include "utils/embedded-align/report/FindingWording.h"
#include "utils/embedded-align/report/LayoutWording.h"
#include "utils/embedded-align/report/SizeWording.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

static void addSizes(const Report &R, std::vector<Annotation> &Out) {
  constexpr StringRef Rule = "embedded-align-size";
  const SizeReport &Sizes = *R.Sizes;
  for (const SymbolCost *F : listedFunctions(R)) {
    std::string Message = formatv("'{0}' has {1} from Clang, and {2} when {3}",
                                  demangled(F->Name), counted(F->Size, "byte"),
                                  F->OtherSize, otherBuildName(Sizes.Question));
    for (const SplitAccess &A : F->Accesses)
      Message += "\n" + placeInWords(A.File, A.Line) + ": " + accessInWords(A);
    if (!F->IndirectGlobals.empty())
      Message += "\n" + indirectGlobalsInWords(*F);
    Out.push_back(
        {Sizes.isOverBudget(*F) ? Annotation::OverBudget : Annotation::Advice,
         Rule,
         {F->File, F->Line},
         std::move(Message)});
  }
  Out.push_back({Annotation::Advice, Rule, {}, summarize(Sizes)});
}

static Annotation annotate(const SizeDiff &Diff, const std::string &NewBuild) {
  std::string Message = summarize(Diff);
  for (const SizeChange &S : Diff.Functions.Symbols)
    Message += formatv("\n{0}: {1} to {2} bytes ({3})", demangled(S.Name),
                       S.Before, S.After, withSign(S.change()));
  return {Diff.isOverBudget() ? Annotation::OverBudget : Annotation::Advice,
          "embedded-align-diff",
          {NewBuild},
          std::move(Message)};
}

static std::vector<Annotation> annotate(ArrayRef<StoredFinding> Findings) {
  std::vector<Annotation> All(Findings.size());
  std::vector<Cause> Causes = groupByCause(Findings);
  for (auto [Index, Group] : llvm::enumerate(Causes))
    for (auto [Own, F] : llvm::enumerate(Group.Findings))
      All[F - Findings.data()] = {
          Annotation::Hazard, F->Check,  F->Where, F->Message, F,
          headingOf(Group),   Index + 1, Own + 1};
  return All;
}

std::vector<Annotation> annotationsOf(const Report &R) {
  std::vector<Annotation> All;
  if (R.Findings)
    All = annotate(*R.Findings);
  if (R.Layouts)
    for (const StructLayout &S : *R.Layouts)
      if (S.Smaller)
        All.push_back({Annotation::Advice, "embedded-align-layout", S.Where,
                       "'" + S.Name + "' " + adviceOn(S)});
  if (R.Sizes)
    addSizes(R, All);
  if (R.Diff)
    All.push_back(annotate(*R.Diff, R.NewBuild));
  return All;
}

} // namespace clang::embedded_align::tool
