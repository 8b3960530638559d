#include "plugin/frontend/CheckConsumer.h"
#include "checks/base/AlignmentCheck.h"
#include "checks/model/Definitions.h"
#include "checks/model/UsedCode.h"
#include "checks/registry/Module.h"
#include "plugin/frontend/Compat.h"
#include "clang/Frontend/CompilerInstance.h"

namespace clang::embedded_align {

namespace {

class CheckConsumer : public ASTConsumer {
public:
  CheckConsumer(CompilerInstance &Compiler, StringRef File,
                CheckRequest Request)
      : Compiler(Compiler), File(File), Request(std::move(Request)) {}

private:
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

  Expected<tidy::ClangTidyOptions> options();
  std::vector<const Decl *> definitions(Model &Facts, bool InSystem) const;
  void check(tidy::ClangTidyContext &Context, ASTContext &AST);

  CompilerInstance &Compiler;
  std::string File;
  CheckRequest Request;
  std::vector<const Decl *> Instantiations;
};

} // namespace

Expected<tidy::ClangTidyOptions> CheckConsumer::options() {
  // As in a compiler, and in clang-tidy from version 22 on.
  if (!Request.Options.Defaults.HeaderFilterRegex)
    Request.Options.Defaults.HeaderFilterRegex = ".*";
  Expected<tidy::ClangTidyOptions> Options =
      readOptions(File, Compiler.getVirtualFileSystem(), Request.Options);
  if (!Options)
    return Options;
  enableChecksByDefault(*Options);
  constexpr StringRef Minimum = "embedded-align.MinimumCertainty";
  auto Level = Options->CheckOptions.find(Minimum);
  if (Level != Options->CheckOptions.end() &&
      !StringRef(Level->second.Value).trim().equals_insensitive("possible"))
    Request.HoldBack = nullptr;
  if (Request.HoldBack)
    Options->CheckOptions[Minimum] = "assumed";
  return Options;
}

std::vector<const Decl *> CheckConsumer::definitions(Model &Facts,
                                                     bool InSystem) const {
  const SourceManager &SM = Compiler.getSourceManager();
  std::vector<const Decl *> Roots = scopeOf(Facts.context());
  llvm::append_range(Roots, Instantiations);
  std::vector<const Decl *> Found = findDefinitions(Roots, [&](const Decl &D) {
    return !InSystem && D.getLocation().isValid() &&
           SM.isInSystemHeader(D.getLocation());
  });
  if (Request.Scope == CheckRequest::UsedOnly)
    llvm::erase_if(Found, [&Used = Facts.get<UsedCode>()](const Decl *D) {
      return !Used.contains(*D);
    });
  return Found;
}

void CheckConsumer::check(tidy::ClangTidyContext &Context, ASTContext &AST) {
  tidy::ClangTidyCheckFactories Factories;
  addChecks(Factories, Request.Program);
  auto Checks = Factories.createChecksForLanguage(&Context);
  ast_matchers::MatchFinder Finder;
  Preprocessor *PP = &Compiler.getPreprocessor();
  for (const auto &Check : Checks) {
    Check->registerMatchers(&Finder);
    Check->registerPPCallbacks(Compiler.getSourceManager(), PP, PP);
  }
  if (Checks.empty() || Request.Scope == CheckRequest::NoCode ||
      (AST.getDiagnostics().hasUncompilableErrorOccurred() &&
       !Request.DespiteErrors))
    return;

  for (const auto &Check : Checks)
    Check->onStartOfTranslationUnit();
  Finder.match(*AST.getTranslationUnitDecl(), AST);
  std::vector<const Decl *> Definitions =
      definitions(static_cast<AlignmentCheck &>(*Checks.front()).model(),
                  Context.getOptions().SystemHeaders.value_or(false));
  if (Request.Checking)
    Request.Checking(Definitions);
  for (const Decl *Definition : Definitions)
    Finder.match(*Definition, AST);
  for (const auto &Check : Checks)
    Check->onEndOfTranslationUnit();
}

void CheckConsumer::HandleTranslationUnit(ASTContext &AST) {
  DiagnosticsEngine &Diags = AST.getDiagnostics();
  Expected<tidy::ClangTidyOptions> Options = options();
  if (!Options)
    return emitError(toString(Options.takeError()), Diags);
  tidy::ClangTidyContext Context(std::make_unique<tidy::DefaultOptionsProvider>(
      tidy::ClangTidyGlobalOptions(), *Options));
  ResultCollector Collector(Context, Diags);
  std::unique_ptr<DiagnosticsEngine> Engine =
      connectDiagnostics(Context, Collector);
  Context.setSourceManager(&Compiler.getSourceManager());
  Context.setCurrentFile(File);
  Context.setSelfContainedDiags(Request.SelfContainedFixes);
  Context.setASTContext(&AST);
  if (auto Directory =
          Compiler.getVirtualFileSystem().getCurrentWorkingDirectory())
    Context.setCurrentBuildDirectory(*Directory);
  Request.Program.Suppressed = &Collector.Suppressed;
  check(Context, AST);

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
  return std::make_unique<CheckConsumer>(Compiler, File, std::move(Request));
}

} // namespace clang::embedded_align
