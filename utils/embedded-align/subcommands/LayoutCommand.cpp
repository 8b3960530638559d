// `layout`: reports where the members of structs lie.

#include "utils/embedded-align/layout/Layout.h"
#include "utils/embedded-align/subcommands/Subcommands.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align::tool {

Expected<ExitStatus> runLayout(const Project &Files, const Options &Given) {
  LayoutOutcome Outcome =
      LayoutCollector(Given.Structs).finish(Files, Workers(Given.Jobs));
  if (!Outcome.Missing.empty()) {
    tellFailures(Outcome.Failures);
    return makeError("no analysed file defines '" +
                     llvm::join(Outcome.Missing, "' or '") + "'");
  }
  llvm::erase_if(Outcome.Structs, [&](const StructLayout &S) {
    return Files.Excluded.contains(S.Where.File);
  });
  Report R = reportOn(Files, std::move(Outcome.Failures));
  R.Layouts = std::move(Outcome.Structs);
  return publish(R, Given, /*HasFaults=*/false);
}

} // namespace clang::embedded_align::tool
