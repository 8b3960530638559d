#include "utils/embedded-align/check/Check.h"
#include "plugin/frontend/CheckConsumer.h"
#include "utils/embedded-align/check/Capture.h"
#include "clang/Frontend/FrontendAction.h"

namespace clang::embedded_align::tool {

/// What the build tells the checks, unless `.clang-tidy` says otherwise.
static OptionLayers optionsFor(const Configuration &Config) {
  OptionLayers Layers;
  auto &Options = Layers.Defaults.CheckOptions;
  if (Config.BuiltWith != Compiler::Any)
    Options["embedded-align.Compiler"] =
        Config.BuiltWith == Compiler::Gcc ? "gcc" : "clang";
  if (Config.StrictVolatileBitfields)
    Options["embedded-align.StrictVolatileBitfields"] =
        llvm::toStringRef(*Config.StrictVolatileBitfields);
  describeCodeGen(Config.Clang.Invocation.getCodeGenOpts(), Layers.Defaults);
  // A filter that was written for other checks would hide project headers.
  Layers.Overrides.HeaderFilterRegex = ".*";
  return Layers;
}

namespace {

class CheckAction : public ASTFrontendAction {
public:
  explicit CheckAction(const Unit &Checked) : Checked(Checked) {}

  std::vector<StoredFinding> Findings;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Capture.emplace(Compiler.getASTContext());
    CheckRequest Request;
    Request.Options = optionsFor(*Checked.Config);
    Request.ShouldCheck = [this](const Decl &Definition) {
      Capture->addOwner(Definition);
      return true;
    };
    Request.Report = [this](const CheckResult &Result) {
      Findings.push_back(Capture->capture(Result));
    };
    return createCheckConsumer(Compiler, Checked.File, std::move(Request));
  }

  const Unit &Checked;
  std::optional<FindingCapture> Capture;
};

} // namespace

CheckOutcome checkProject(const Project &Files, const Workers &Pool) {
  CheckOutcome Outcome;
  std::vector<std::vector<StoredFinding>> Found(Files.Units.size());
  Outcome.Failures =
      Files.forEachUnit(Pool, "checking", [&](const Unit &U, size_t I) {
        CheckAction Action(U);
        Error Failed = U.frontend().run(Action);
        Found[I] = std::move(Action.Findings);
        return Failed;
      });
  for (auto &Some : Found)
    llvm::append_range(Outcome.Findings, Some);
  sortAndMerge(Outcome.Findings);
  return Outcome;
}

} // namespace clang::embedded_align::tool
