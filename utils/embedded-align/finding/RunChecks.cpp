#include "utils/embedded-align/finding/RunChecks.h"
#include "plugin/frontend/CheckConsumer.h"
#include "utils/embedded-align/finding/Capture.h"

namespace clang::embedded_align::tool {

static OptionLayers optionsFor(const Configuration &Config) {
  OptionLayers Layers = Config.RunOptions ? *Config.RunOptions : OptionLayers();
  for (const auto &[Name, Value] : Config.checkOptions())
    Layers.Defaults.CheckOptions[Name] = Value;
  describeCodeGen(Config.Clang.Invocation.getCodeGenOpts(), Layers.Defaults);
  // A filter that was written for other checks would hide project headers.
  Layers.Overrides.HeaderFilterRegex = ".*";
  return Layers;
}

Expected<tidy::ClangTidyOptions> optionsOf(const Unit &U) {
  return readOptions(U.File, *U.Config->Clang.Files, optionsFor(*U.Config));
}

std::unique_ptr<ASTConsumer>
createFinder(CompilerInstance &Compiler, const Unit &U,
             const tidy::ClangTidyOptions *Options, const ProgramLink &Program,
             std::vector<StoredFinding> &Findings) {
  auto Capture = std::make_shared<FindingCapture>(Compiler.getASTContext());
  CheckRequest Request;
  if (Options)
    Request.Options.ConfigFile.emplace(*Options).InheritParentConfig = false;
  else
    Request.Options = optionsFor(*U.Config);
  Request.Program = Program;
  // A baseline may take out the finding that would carry a shared edit.
  Request.SelfContainedFixes = true;
  Request.DespiteErrors = true;
  Request.Checking = [Capture](ArrayRef<const Decl *> Definitions) {
    for (const Decl *Definition : Definitions)
      Capture->addOwner(*Definition);
  };
  Request.Report = [Capture, &Findings](const CheckResult &Result) {
    Findings.push_back(Capture->capture(Result));
  };
  Request.HoldBack = [Capture, &Findings](const CheckResult &Result) {
    Findings.push_back(Capture->captureAssumption(Result));
  };
  return createCheckConsumer(Compiler, U.File, std::move(Request));
}

} // namespace clang::embedded_align::tool
