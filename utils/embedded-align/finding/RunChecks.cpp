#include "utils/embedded-align/finding/RunChecks.h"
#include "plugin/frontend/CheckConsumer.h"
#include "plugin/frontend/UsedCode.h"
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

/// Limits the search for callers and stores to the code that is checked.
static void narrowScope(ASTContext &AST, ArrayRef<Decl *> Precompiled,
                        ArrayRef<Decl *> Instantiations) {
  std::vector<Decl *> Scope = Precompiled;
  llvm::copy_if(AST.getTranslationUnitDecl()->noload_decls(),
                std::back_inserter(Scope),
                [](const Decl *D) { return !D->isFromASTFile(); });
  llvm::append_range(Scope, Instantiations);
  AST.setTraversalScope(Scope);
}

std::vector<OwnedFinding> runChecks(CompilerInstance &Compiler, const Unit &U,
                                    ArrayRef<Decl *> Instantiations,
                                    ArrayRef<Decl *> Precompiled,
                                    const ProgramLink &Program) {
  ASTContext &AST = Compiler.getASTContext();
  if (AST.getExternalSource())
    narrowScope(AST, Precompiled, Instantiations);
  llvm::DenseSet<const Decl *> Chosen(Precompiled.begin(), Precompiled.end());
  Chosen.insert(Instantiations.begin(), Instantiations.end());

  FindingCapture Capture(AST);
  std::vector<OwnedFinding> Findings;
  CheckRequest Request;
  Request.Options = optionsFor(*U.Config);
  Request.Precompiled = Precompiled;
  Request.Program = Program;
  // A baseline may take out the finding that would carry a shared edit.
  Request.SelfContainedFixes = true;
  Request.DespiteErrors = true;
  Request.Narrow = [&](std::vector<const Decl *> &Definitions) {
    llvm::erase_if(Definitions, [&](const Decl *D) {
      return D->isFromASTFile() && !Chosen.contains(D);
    });
    dropUnusedCode(Definitions);
    for (const Decl *Definition : Definitions)
      Capture.addOwner(*Definition);
  };
  Request.Report = [&](const CheckResult &Result) {
    Findings.push_back(
        {Capture.capture(Result), Capture.ownerOf(Result.Where)});
  };
  Request.HoldBack = [&](const CheckResult &Result) {
    Findings.push_back(
        {Capture.captureAssumption(Result), Capture.ownerOf(Result.Where)});
  };
  auto Checks = createCheckConsumer(Compiler, U.File, std::move(Request));
  for (Decl *Instance : Instantiations) {
    if (auto *Variable = dyn_cast<VarDecl>(Instance))
      Checks->HandleCXXStaticMemberVarInstantiation(Variable);
    else
      Checks->HandleTopLevelDecl(DeclGroupRef(Instance));
  }
  Checks->HandleTranslationUnit(AST);
  return Findings;
}

} // namespace clang::embedded_align::tool
