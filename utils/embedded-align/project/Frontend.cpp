#include "utils/embedded-align/project/Frontend.h"
#include "utils/embedded-align/LLVMVersion.h"
#include "utils/embedded-align/project/Installation.h"
#include "utils/embedded-align/project/LookupCache.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include <set>

namespace clang::embedded_align::tool {
namespace {

/// Keeps Clang's first few errors as text, and drops its warnings.
class ErrorLog : public DiagnosticConsumer {
public:
  static constexpr unsigned Limit = 3;

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (Level < DiagnosticsEngine::Error || Lines.size() == Limit)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Lines.push_back((placeOf(Info) + Message).str());
  }

  Error takeError() const {
    return makeError(Lines.empty() ? "Clang gave up without a message"
                                   : llvm::join(Lines, "\n"));
  }

private:
  static std::string placeOf(const Diagnostic &Info) {
    if (Info.getLocation().isInvalid() || !Info.hasSourceManager())
      return "";
    const SourceManager &SM = Info.getSourceManager();
    PresumedLoc At = SM.getPresumedLoc(SM.getFileLoc(Info.getLocation()));
    if (At.isInvalid())
      return "";
    SmallString<256> File(At.getFilename());
    if (!File.starts_with("<")) {
      SM.getFileManager().makeAbsolutePath(File);
      File = displayPath(canonicalPath(File));
    }
    return (File + ":" + Twine(At.getLine()) + ":" + Twine(At.getColumn()) +
            ": ")
        .str();
  }

  SmallVector<std::string, Limit> Lines;
};

/// Hands the AST of a file that compiles to a function.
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
    if (!getCompilerInstance().getDiagnostics().hasErrorOccurred())
      Inspect(getCompilerInstance().getASTContext());
  }

  llvm::function_ref<void(ASTContext &)> Inspect;
};

} // namespace

/// The options that turn off the warnings which are errors by default, and so
/// survive `-w`. `-Wno-everything` would take a twentieth of a file's parse.
static std::vector<std::string> withoutDefaultErrors() {
  std::vector<diag::kind> All;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, All);
  DiagnosticIDs Known;
  std::set<std::string> Options;
  for (diag::kind ID : All)
    if (StringRef Group = Known.getWarningOptionForDiag(ID);
        !Group.empty() && Known.isDefaultMappingAsError(ID))
      Options.insert(("no-" + Group).str());
  return {Options.begin(), Options.end()};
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
  static const std::vector<std::string> Lenient = withoutDefaultErrors();
  Diagnostics.IgnoreWarnings = true;
  Diagnostics.Warnings = Lenient;
  Diagnostics.ErrorLimit = ErrorLog::Limit;
  Diagnostics.ShowCarets = false; // Or Clang prints its own count of errors.
  Invocation.getLangOpts().SpellChecking = false;
}

Expected<Frontend::FileSystem> Frontend::filesFrom(StringRef Directory) {
  // Each has its own working directory, unlike the real file system.
  FileSystem Files = llvm::vfs::createPhysicalFileSystem();
  if (std::error_code Code = Files->setCurrentWorkingDirectory(Directory))
    return makeError("cannot enter its build folder '" + Directory +
                     "': " + Code.message());
  return llvm::makeIntrusiveRefCnt<LookupCache>(std::move(Files));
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
    return Log.takeError();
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
  std::unique_ptr<CompilerInstance> Compiler = createCompiler(
      std::make_shared<CompilerInvocation>(Invocation), Files, Log);
  Compiler->setOutputStream(std::move(Output));
  if (!Compiler->ExecuteAction(Action) || Log.getNumErrors())
    return Log.takeError();
  return Error::success();
}

Error Frontend::parse(llvm::function_ref<void(ASTContext &)> Inspect) const {
  InspectAction Action(Inspect);
  return run(Action);
}

} // namespace clang::embedded_align::tool
