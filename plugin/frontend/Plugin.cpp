// The Clang plugin: `clang -fplugin=libEmbeddedAlignPlugin.so` runs the checks
// as part of the compile.

#include "plugin/frontend/CheckConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace clang::embedded_align {

namespace {

class CheckAction : public PluginASTAction {
  // Code generation frees the AST, and is not to run after an error of ours.
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    // The driver splits -fplugin-arg-embedded-align-ARG at the first dash.
    if (Arguments.empty() &&
        !Compiler.getFrontendOpts().PluginArgs.count("embedded"))
      return true;
    emitError("the plugin takes no arguments; its options are CheckOptions in "
              ".clang-tidy",
              Compiler.getDiagnostics());
    return false;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    // Clang also calls plugins on LLVM IR, as with -save-temps.
    if (!Compiler.hasASTContext())
      return std::make_unique<ASTConsumer>();
    CheckRequest Request;
    Request.Options.Defaults.CheckOptions["embedded-align.Compiler"] = "clang";
    describeCodeGen(Compiler.getCodeGenOpts(), Request.Options.Overrides);
    if (Compiler.getDiagnostics().getIgnoreAllWarnings())
      Request.Scope = CheckRequest::NoCode;
    // What the users of a precompiled header will call is not yet known.
    else if (Compiler.getLangOpts().CompilingPCH ||
             Compiler.getLangOpts().isCompilingModule())
      Request.Scope = CheckRequest::AllCode;
    else
      Request.Program.ReadsStored = true;
    return createCheckConsumer(Compiler, File, std::move(Request));
  }
};

} // namespace

static const FrontendPluginRegistry::Add<CheckAction>
    Registration("embedded-align",
                 "Checks alignment and access width in firmware");

} // namespace clang::embedded_align
