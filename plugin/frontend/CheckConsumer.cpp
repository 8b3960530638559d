#include "plugin/frontend/CheckConsumer.h"
#include "checks/model/Definitions.h"
#include "checks/registry/Module.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "plugin/frontend/Compat.h"
#include "clang/Frontend/CompilerInstance.h"

namespace clang::embedded_align {
namespace {

class CheckConsumer : public ASTConsumer {
public:
  CheckConsumer(CompilerInstance &Compiler, StringRef File,
                const tidy::ClangTidyOptions &Options, CheckRequest Request);

  // An instantiation hangs from its template, which may be precompiled or in a
  // system header, and so out of the search for definitions.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *D : Group)
      if (const auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->isTemplateInstantiation())
        Instantiations.push_back(Function);
    return true;
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override {
    Instantiations.push_back(Variable);
  }
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &AST) override;

private:
  std::vector<const Decl *> definitions(const ASTContext &AST) const;

  CheckRequest Request;
  tidy::ClangTidyContext Context;
  ResultCollector Collector;
  std::unique_ptr<DiagnosticsEngine> Engine;
  std::vector<std::unique_ptr<tidy::ClangTidyCheck>> Checks;
  ast_matchers::MatchFinder Finder;
  std::vector<const Decl *> Instantiations;
};

} // namespace

CheckConsumer::CheckConsumer(CompilerInstance &Compiler, StringRef File,
                             const tidy::ClangTidyOptions &Options,
                             CheckRequest Request)
    : Request(std::move(Request)),
      Context(std::make_unique<tidy::DefaultOptionsProvider>(
          tidy::ClangTidyGlobalOptions(), Options)),
      Collector(Context, Compiler.getDiagnostics()),
      Engine(connectDiagnostics(Context, Collector)) {
  Context.setSourceManager(&Compiler.getSourceManager());
  Context.setCurrentFile(File);
  Context.setSelfContainedDiags(this->Request.SelfContainedFixes);
  Context.setASTContext(&Compiler.getASTContext());
  if (auto Directory =
          Compiler.getVirtualFileSystem().getCurrentWorkingDirectory())
    Context.setCurrentBuildDirectory(*Directory);

  tidy::ClangTidyCheckFactories Factories;
  this->Request.Program.Suppressed = &Collector.Suppressed;
  addChecks(Factories, this->Request.Program);
  Checks = Factories.createChecksForLanguage(&Context);
  Preprocessor *PP = &Compiler.getPreprocessor();
  for (const auto &Check : Checks) {
    Check->registerMatchers(&Finder);
    Check->registerPPCallbacks(Compiler.getSourceManager(), PP, PP);
  }
}

std::vector<const Decl *>
CheckConsumer::definitions(const ASTContext &AST) const {
  const SourceManager &SM = AST.getSourceManager();
  bool SkipSystem = !Context.getOptions().SystemHeaders.value_or(false);
  std::vector<const Decl *> Roots(Request.Precompiled.begin(),
                                  Request.Precompiled.end());
  llvm::copy_if(AST.getTranslationUnitDecl()->noload_decls(),
                std::back_inserter(Roots),
                [](const Decl *D) { return !D->isFromASTFile(); });
  llvm::append_range(Roots, Instantiations);
  return findDefinitions(Roots, [&](const Decl &D) {
    return SkipSystem && D.getLocation().isValid() &&
           SM.isInSystemHeader(D.getLocation());
  });
}

void CheckConsumer::HandleTranslationUnit(ASTContext &AST) {
  DiagnosticsEngine &Diags = AST.getDiagnostics();
  if (Checks.empty() ||
      (Diags.hasUncompilableErrorOccurred() && !Request.DespiteErrors))
    return;
  for (const auto &Check : Checks)
    Check->onStartOfTranslationUnit();
  std::vector<const Decl *> Definitions = definitions(AST);
  if (Request.Narrow)
    Request.Narrow(Definitions);
  Finder.match(*AST.getTranslationUnitDecl(), AST);
  for (const Decl *Definition : Definitions)
    Finder.match(*Definition, AST);
  for (const auto &Check : Checks)
    Check->onEndOfTranslationUnit();

  for (const CheckResult &Result : Collector.take()) {
    if (Request.HoldBack && Result.Is == Certainty::Assumed)
      Request.HoldBack(Result);
    else if (Request.Report)
      Request.Report(Result);
    else
      emitResult(Result, Diags);
  }
}

std::unique_ptr<ASTConsumer> createCheckConsumer(CompilerInstance &Compiler,
                                                 StringRef File,
                                                 CheckRequest Request) {
  // As in a compiler, and in clang-tidy from version 22 on.
  if (!Request.Options.Defaults.HeaderFilterRegex)
    Request.Options.Defaults.HeaderFilterRegex = ".*";
  Expected<tidy::ClangTidyOptions> Options =
      readOptions(File, Compiler.getVirtualFileSystem(), Request.Options);
  if (!Options) {
    emitError(toString(Options.takeError()), Compiler.getDiagnostics());
    return std::make_unique<ASTConsumer>();
  }
  enableChecksByDefault(*Options);
  constexpr StringRef Minimum = "embedded-align.MinimumCertainty";
  auto Level = Options->CheckOptions.find(Minimum);
  if (Level != Options->CheckOptions.end() &&
      !StringRef(Level->second.Value).trim().equals_insensitive("possible"))
    Request.HoldBack = nullptr;
  if (Request.HoldBack)
    Options->CheckOptions[Minimum] = "assumed";
  return std::make_unique<CheckConsumer>(Compiler, File, *Options,
                                         std::move(Request));
}

} // namespace clang::embedded_align
