#include "utils/embedded-align/check/CheckFile.h"
#include "plugin/frontend/Configuration.h"
#include "utils/embedded-align/cache/Recorder.h"
#include "utils/embedded-align/finding/RunChecks.h"
#include "utils/embedded-align/headers/Declarations.h"
#include "utils/embedded-align/headers/Pruner.h"
#include "utils/embedded-align/project/Damage.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::embedded_align::tool {

namespace {

/// What the parses of one file have in common.
struct FileJob {
  /// It reads through Inputs from Disk.
  Unit U;
  const ProgramLink &Program;
  Recorder &Inputs;
  Frontend::FileSystem Disk;
  /// Null if they are wrong, which the parse reports.
  const tidy::ClangTidyOptions *Options;
};

/// One parse of a file, and its checks.
class Attempt : public ASTFrontendAction {
public:
  /// With no library, the parse is a plain one.
  Attempt(const FileJob &Job, Library *Known, bool KeepsMembers)
      : Job(Job), Known(Known), KeepsMembers(KeepsMembers) {}

  Expected<FileFindings> run() {
    if (Error Failed = Job.U.frontend().run(*this, Log))
      return Failed;
    return std::move(Result);
  }

  enum { Done, NeedsMoreDeclarations, NeedsPlainParse } Outcome = Done;

private:
  class Consumer;

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override;
  void readAhead(Preprocessor &PP);
  bool isFitToCheck(ASTContext &AST);
  void completeEditedHeaders();

  const FileJob &Job;
  Library *Known;
  bool KeepsMembers;
  ErrorLog Log;
  std::optional<Reading> Text;
  std::optional<Pruner> Chosen;
  FileFindings Result;
};

class Attempt::Consumer : public MultiplexConsumer {
public:
  Consumer(Attempt &Parse, std::vector<std::unique_ptr<ASTConsumer>> Checks)
      : MultiplexConsumer(std::move(Checks)), Parse(Parse) {}

private:
  // The emulations are set up by now, and the parser has not read a token.
  void InitializeSema(Sema &) override {
    if (Parse.Known)
      Parse.readAhead(Parse.getCompilerInstance().getPreprocessor());
  }
  void HandleTranslationUnit(ASTContext &AST) override {
    if (!Parse.isFitToCheck(AST))
      return;
    MultiplexConsumer::HandleTranslationUnit(AST);
    if (Parse.Known)
      Parse.completeEditedHeaders();
  }

  Attempt &Parse;
};

} // namespace

std::unique_ptr<ASTConsumer>
Attempt::CreateASTConsumer(CompilerInstance &Compiler, StringRef) {
  Compiler.getPreprocessor().addPPCallbacks(Job.Inputs.watchClock());
  std::vector<std::unique_ptr<ASTConsumer>> Checks;
  Checks.push_back(
      createFinder(Compiler, Job.U, Job.Options, Job.Program, Result.Findings));
  return std::make_unique<Consumer>(*this, std::move(Checks));
}

void Attempt::readAhead(Preprocessor &PP) {
  ArrayRef<Token> Tokens;
  if (Text.emplace(*Known, PP, Job.Disk, Job.Inputs).readAll()) {
    Tokens = Chosen.emplace(*Text, KeepsMembers).tokens();
  } else {
    Outcome = NeedsPlainParse;
    Tokens = Text->Tokens.back();
  }
  Result.UsedSavedHeaders = Text->UsedSaved;
  PP.EnterTokenStream(Tokens, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/false);
}

bool Attempt::isFitToCheck(ASTContext &AST) {
  // What an error costs is told from all the declarations.
  if (Known && Log.getNumErrors())
    Outcome = NeedsPlainParse;
  else if (Known && !KeepsMembers && instantiatesWholeClass(AST))
    Outcome = NeedsMoreDeclarations;
  if (Outcome != Done || Log.spoilsFile())
    return false;
  if (Known)
    Chosen->learn(AST);
  if (Log.getNumErrors())
    Result.Omitted = Damage(AST, Log).setAside();
  return true;
}

/// Where a fix goes in a header depends on its other declarations.
void Attempt::completeEditedHeaders() {
  FileManager &Files = getCompilerInstance().getFileManager();
  auto Complete = [&](ArrayRef<Edit> Fix) {
    for (const Edit &Next : Fix)
      if (OptionalFileEntryRef File = Files.getOptionalFileRef(Next.Begin.File))
        if (auto Header = Known->Texts.find(File->getUniqueID());
            Header != Known->Texts.end() &&
            !std::exchange(Header->second.IsParsedWhole, true))
          Outcome = NeedsMoreDeclarations;
  };
  for (const StoredFinding &Found : Result.Findings) {
    Complete(Found.Fix);
    for (const StoredNote &Note : Found.Notes)
      Complete(Note.Fix);
  }
}

Expected<FileFindings> checkFile(const Unit &U, Libraries *Saved,
                                 const ProgramLink &Program) {
  Configuration Recorded = *U.Config;
  auto Inputs = llvm::makeIntrusiveRefCnt<Recorder>(Recorded.Clang.Files);
  Recorded.Clang.Files = Inputs;
  auto &Epoch = Recorded.Clang.Invocation.getPreprocessorOpts().SourceDateEpoch;
  Epoch = Epoch.value_or(today());
  const Unit Own{U.File, &Recorded};
  auto Options = expectedToOptional(optionsOf(Own));
  if (Options)
    for (StringRef Path : filesNamedBy(*Options))
      Inputs->addUnseen(Path);
  FileJob Job{Own, Program, *Inputs, U.Config->Clang.Files,
              Options ? &*Options : nullptr};

  std::shared_ptr<Library> Known =
      Saved && Options ? Saved->borrow(*U.Config) : nullptr;
  // An error in a common header would have every file parsed twice.
  if (Known && Known->PlainInARow > 2 && Known->PlainInARow % 8)
    ++std::exchange(Known, nullptr)->PlainInARow;
  for (bool IsAgain = false;; IsAgain = true) {
    Attempt Parse(Job, Known.get(), /*KeepsMembers=*/IsAgain);
    Expected<FileFindings> Result = Parse.run();
    if (Parse.Outcome != Attempt::Done) {
      consumeError(Result.takeError());
      if (Parse.Outcome == Attempt::NeedsPlainParse)
        ++std::exchange(Known, nullptr)->PlainInARow;
      continue;
    }
    if (Known)
      Known->PlainInARow = 0;
    if (!Result)
      return llvm::make_error<CompileError>(toString(Result.takeError()),
                                            Inputs->dependencies());
    Result->Inputs = Inputs->dependencies();
    return Result;
  }
}

} // namespace clang::embedded_align::tool
