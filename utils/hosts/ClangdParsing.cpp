// Changes how clangd parses, so that the checks find in an editor what they
// find in clang-tidy. clangd loads no plugins, but runs one that is linked in.

#include "plugin/frontend/Configuration.h"
#include "plugin/frontend/Results.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::embedded_align {

/// Whether \p D is in `std`, or in a helper namespace such as `__gnu_cxx`.
static bool isInStandardLibrary(const Decl &D) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return Outermost && (Outermost->getName() == "std" ||
                       Outermost->getName().starts_with("__"));
}

namespace {

/// Keeps the bodies of a header's functions, which clangd would skip: one may
/// test or round an address.
class BodyKeeper : public ASTConsumer {
  // Those of the C++ library would be instantiated again on each edit. Its
  // accessors, such as array::data, are constexpr and so are never skipped.
  bool shouldSkipFunctionBody(Decl *Function) override {
    return isInStandardLibrary(*Function);
  }
};

/// Shows a `.clang-tidy` that does not parse. clangd only logs it, and the file
/// then looks clean.
class ConfigurationReporter : public ASTConsumer {
public:
  explicit ConfigurationReporter(StringRef File) : File(File) {}

private:
  void HandleTranslationUnit(ASTContext &AST) override {
    const SourceManager &SM = AST.getSourceManager();
    Expected<tidy::ClangTidyOptions> Options =
        readOptions(File, SM.getFileManager().getVirtualFileSystem());
    if (!Options)
      emitError(toString(Options.takeError()), AST.getDiagnostics(),
                SM.getLocForStartOfFile(SM.getMainFileID()));
  }

  std::string File;
};

class ParsingAction : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    if (Compiler.getPreprocessorOpts().GeneratePreamble)
      return std::make_unique<BodyKeeper>();
    // Only the indexer skips bodies outside a preamble. It shows no errors.
    if (Compiler.getFrontendOpts().SkipFunctionBodies)
      return std::make_unique<ASTConsumer>();
    return std::make_unique<ConfigurationReporter>(File);
  }
};

} // namespace

static const FrontendPluginRegistry::Add<ParsingAction>
    Registration("embedded-align-clangd", "Prepares a file for the checks");

} // namespace clang::embedded_align
