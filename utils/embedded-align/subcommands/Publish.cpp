#include "utils/embedded-align/subcommands/Publish.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/Paths.h"
#include "utils/embedded-align/support/Phrases.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace clang::embedded_align::tool {

void tell(const Twine &Message) {
  std::string Text = Message.str();
  StringRef Lead = "embedded-align: ";
  for (StringRef Line : llvm::split(Text, '\n'))
    llvm::errs() << std::exchange(Lead, "  ") << printable(Line) << '\n';
}

void tellFailures(ArrayRef<Failure> Failures) {
  // A missing compiler fails every file, and is explained once.
  llvm::MapVector<StringRef, std::vector<std::string>> ByReason;
  for (const Failure &F : Failures)
    ByReason[F.Reason].push_back("error: " + printable(displayPath(F.File)) +
                                 " was not analysed" +
                                 (F.IsPartial ? " in full" : ""));
  for (const auto &[Reason, Lines] : ByReason) {
    for (const std::string &Line : ArrayRef(Lines).drop_back())
      tell(Line);
    tell(Lines.back() + ":\n" + Reason);
  }
}

Error checkOutputs(const Options &Given) {
  return Given.Input.Inputs ? Given.Input.Inputs->checkOutputs()
                            : Error::success();
}

Expected<ExitStatus> publish(const Report &R, const Options &Given,
                             bool HasFaults) {
  if (Error Bad = checkOutputs(Given))
    return Bad;
  // In the order of the enumerators.
  static constexpr decltype(&writeText) Writers[] = {
      writeText, writeJson, writeSarif, writeGithub, writeHtml};
  FileContent File{Given.Output, {}};
  llvm::raw_string_ostream OS(File.Bytes);
  OS.enable_colors(Given.UseColour);
  Writers[static_cast<unsigned>(Given.Style)](R, OS);
  tellFailures(R.Failures);
  if (Error Failed = writeOutput(File))
    return Failed;
  if (!R.Failures.empty())
    return Incomplete;
  return HasFaults ? Faults : Clean;
}

Report reportOn(const Project &Files, std::vector<Failure> Failures) {
  std::set<std::string> Selected;
  for (const Unit &U : Files.Units)
    Selected.insert(U.Path);
  for (const Failure &F : Failures)
    if (!F.IsPartial)
      Selected.insert(F.File);
  Report R;
  R.Files = Selected.size();
  R.Origin = Files.Origin;
  R.Failures = std::move(Failures);
  for (Failure &F : R.Failures)
    if (!Files.HeaderAdvice.empty() &&
        StringRef(F.Reason).contains("' file not found"))
      F.Reason += "\n" + Files.HeaderAdvice;
  return R;
}

} // namespace clang::embedded_align::tool
