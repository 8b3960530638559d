#include "utils/embedded-align/project/frontend/Frontend.h"
#include "utils/embedded-align/project/files/Installation.h"
#include "utils/embedded-align/project/files/LinkCache.h"
#include "utils/embedded-align/project/files/LookupCache.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include <set>

namespace clang::embedded_align::tool {
namespace {

/// Calls a function when the file has been parsed, well or not.
class InspectAction : public ASTFrontendAction {
public:
  explicit InspectAction(llvm::function_ref<void(ASTContext &)> Inspect)
      : Inspect(Inspect) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }
  void EndSourceFileAction() override {
    Inspect(getCompilerInstance().getASTContext());
  }

  llvm::function_ref<void(ASTContext &)> Inspect;
};

} // namespace

ArrayRef<StringRef> warningsThatAreErrors() {
  static const std::vector<StringRef> Groups = [] {
    std::vector<diag::kind> All;
    DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, All);
    DiagnosticIDs Known;
    std::set<StringRef> Found;
    for (diag::kind ID : All)
      if (StringRef Group = Known.getWarningOptionForDiag(ID);
          !Group.empty() && Known.isDefaultMappingAsError(ID))
        Found.insert(Group);
    return std::vector<StringRef>(Found.begin(), Found.end());
  }();
  return Groups;
}

/// The flags have been filtered, but a configuration file of Clang's can add
/// more. This also turns off what would only cost time.
static void confine(CompilerInvocation &Invocation) {
  FrontendOptions &Front = Invocation.getFrontendOpts();
  Front.DisableFree = false;
  Front.Plugins.clear();
  Front.AddPluginActions.clear();
  Front.StatsFile.clear();
  Invocation.getDependencyOutputOpts() = DependencyOutputOptions();
  Invocation.getPreprocessorOpts().ImplicitPCHInclude.clear();

  CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  CodeGen.DisableFree = false;
  CodeGen.PassPlugins.clear();
  CodeGen.OptRecordFile.clear();
  CodeGen.SplitDwarfOutput.clear();

  DiagnosticOptions &Diagnostics = Invocation.getDiagnosticOpts();
  Diagnostics.DiagnosticLogFile.clear();
  Diagnostics.DiagnosticSerializationFile.clear();
  Diagnostics.IgnoreWarnings = true;
  // `-Wno-everything` would take a twentieth of a file's parse.
  Diagnostics.Warnings.clear();
  for (StringRef Group : warningsThatAreErrors())
    Diagnostics.Warnings.push_back(("no-" + Group).str());
  Diagnostics.ErrorLimit = Frontend::ErrorLimit;
  Diagnostics.ShowCarets = false; // Or Clang prints its own count of errors.
  Invocation.getLangOpts().SpellChecking = false;
}

Expected<Frontend::FileSystem> Frontend::filesFrom(StringRef Directory) {
  // Each has its own working directory, unlike the real file system.
  FileSystem Files = llvm::vfs::createPhysicalFileSystem();
  if (std::error_code Code = Files->setCurrentWorkingDirectory(Directory))
    return makeError("cannot enter its build folder '" + Directory +
                     "': " + Code.message());
  return llvm::makeIntrusiveRefCnt<LookupCache>(
      llvm::makeIntrusiveRefCnt<LinkCache>(std::move(Files)));
}

Expected<Frontend> Frontend::create(FileSystem Files,
                                    ArrayRef<std::string> Command,
                                    StringRef File) {
  std::string Resources = ("-resource-dir=" + clangResourceFolder()).str();
  std::string Input = File.str();
  SmallVector<const char *, 64> Arguments;
  for (const std::string &Word : Command)
    Arguments.push_back(Word.c_str());
  Arguments.append({Resources.c_str(), Input.c_str()});

  ErrorLog Log;
  DiagnosticOptions Defaults;
  CreateInvocationOptions Options;
  Options.Diags = createEngine(Defaults, Log);
  Options.VFS = Files;
  std::unique_ptr<CompilerInvocation> Invocation =
      createInvocation(Arguments, Options);
  if (!Invocation || Log.getNumErrors())
    return Log.asError();
  confine(*Invocation);
  // Clang keeps this one word by pointer, and the invocation outlives Command.
  Invocation->getCodeGenOpts().Argv0 = "";
  return Frontend{*Invocation, std::move(Files)};
}

Frontend Frontend::forFile(StringRef File) const {
  Frontend Other = *this;
  auto &Inputs = Other.Invocation.getFrontendOpts().Inputs;
  Inputs = {FrontendInputFile(File, Inputs.front().getKind())};
  Other.Invocation.getCodeGenOpts().MainFileName =
      llvm::sys::path::filename(File);
  return Other;
}

Error Frontend::run(FrontendAction &Action,
                    std::unique_ptr<llvm::raw_pwrite_stream> Output) const {
  ErrorLog Log;
  return run(Action, Log, std::move(Output));
}

Error Frontend::run(FrontendAction &Action, ErrorLog &Log,
                    std::unique_ptr<llvm::raw_pwrite_stream> Output) const {
  std::unique_ptr<CompilerInstance> Compiler = createCompiler(
      std::make_shared<CompilerInvocation>(Invocation), Files, Log);
  // The emulation of GCC must know whether code is generated.
  if (Action.hasIRSupport())
    Compiler->getFrontendOpts().ProgramAction = frontend::EmitObj;
  Compiler->setOutputStream(std::move(Output));
  if (!Compiler->ExecuteAction(Action) || Log.getNumErrors())
    return Log.asError();
  return Error::success();
}

Error Frontend::parse(llvm::function_ref<void(ASTContext &)> Inspect) const {
  return parseWithErrors([&](ASTContext &AST, ErrorLog &Log) {
    if (!Log.getNumErrors())
      Inspect(AST);
  });
}

Error Frontend::parseWithErrors(
    llvm::function_ref<void(ASTContext &, ErrorLog &)> Inspect) const {
  ErrorLog Log;
  auto WithLog = [&](ASTContext &AST) { Inspect(AST, Log); };
  InspectAction Action(WithLog);
  return run(Action, Log);
}

} // namespace clang::embedded_align::tool
