// `diff`: reports how two builds differ in size, and holds that to a budget.

#include "utils/embedded-align/subcommands/Subcommands.h"
#include "utils/embedded-align/support/Paths.h"

namespace clang::embedded_align::tool {

Expected<ExitStatus> runDiff(const Options &Given) {
  Report R;
  if (Error Bad = diffBuilds(Given.Input.Paths[0], Given.Input.Paths[1])
                      .moveInto(R.Diff))
    return Bad;
  R.NewBuild = canonicalPath(Given.Input.Paths[1]);
  if (const std::optional<GrowthLimit> &Limit = Given.MaxGrowth)
    R.Diff->Budget = Limit->IsPercent
                         ? Limit->Amount * R.Diff->Functions.Total.Before / 100
                         : Limit->Amount;
  return publish(R, Given, R.Diff->isOverBudget());
}

} // namespace clang::embedded_align::tool
