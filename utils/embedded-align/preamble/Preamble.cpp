#include "utils/embedded-align/preamble/Preamble.h"
#include "utils/embedded-align/cache/Recorder.h"
#include "utils/embedded-align/project/gcc/emulation/Dialect.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include <set>

namespace clang::embedded_align::tool {

/// In a folder that does not exist, so that no include is found beside it.
constexpr StringRef MainFile = "/embedded-align preamble/includes";

/// Learns what there is to know of the headers while their AST is at hand.
class Preamble::Inspector : public PreambleCallbacks {
public:
  Inspector(Preamble &Result, const Unit &U, Recorder &Inputs)
      : Result(Result), U(U), Inputs(Inputs) {}

private:
  void BeforeExecute(CompilerInstance &Instance) override {
    Compiler = &Instance;
  }

  std::unique_ptr<PPCallbacks> createPPCallbacks() override {
    return Inputs.watchClock();
  }

  void AfterPCHEmitted(ASTWriter &Writer) override {
    if (Compiler->getDiagnostics().hasErrorOccurred())
      return;
    // The checks read the options of one file, and each has read its own.
    Result.Inputs = Inputs.dependencies();
    for (const auto &Entry : Compiler->getPreprocessor().getIdentifierTable())
      Result.Identifiers.insert(Entry.getKey());
    const HeaderCode &Code =
        Result.Code.emplace(Compiler->getASTContext(), Writer);
    for (auto &[Finding, Owner] : runChecks(*Compiler, U, {}, {}))
      Result.Findings.emplace_back(std::move(Finding),
                                   Owner ? Code.groupOf(*Owner) : std::nullopt);
  }

  Preamble &Result;
  const Unit &U;
  Recorder &Inputs;
  CompilerInstance *Compiler = nullptr;
};

std::shared_ptr<const Preamble> Preamble::build(const Unit &U,
                                                StringRef Includes) {
  Frontend Clang = U.Config->Clang.forFile(MainFile);
  auto Inputs = llvm::makeIntrusiveRefCnt<Recorder>(Clang.Files);
  auto Text = llvm::MemoryBuffer::getMemBuffer(Includes);
  DiagnosticConsumer Counter;
  auto Engine = createEngine(Clang.Invocation.getDiagnosticOpts(), Counter);
  auto Result = std::make_shared<Preamble>();
  Inspector Callbacks(*Result, U, *Inputs);
  auto Built = PrecompiledPreamble::Build(
      Clang.Invocation, Text.get(),
      PreambleBounds(Includes.size(), /*PreambleEndsAtStartOfLine=*/true),
      engineArgument(*Engine), Inputs,
      std::make_shared<PCHContainerOperations>(), /*StoreInMemory=*/true,
      /*StoragePath=*/"", Callbacks);
  if (!Built || !Result->Code || Counter.getNumErrors())
    return nullptr;
  Result->Headers = std::move(*Built);
  return Result;
}

void Preamble::addTo(Frontend &Clang) const {
  // To Clang a preamble is the start of one main file, which it then skips.
  // This one is loaded as a precompiled header, and the file is read whole.
  CompilerInvocation Scratch = Clang.Invocation;
  Headers->AddImplicitPreamble(Scratch, Clang.Files, nullptr);
  PreprocessorOptions &Options = Clang.Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = Scratch.getPreprocessorOpts().ImplicitPCHInclude;
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  // These have had their effect, at the front of the preamble.
  Options.UsePredefines = false;
  llvm::erase_if(Options.Macros,
                 [](const auto &Macro) { return !isDialect(Macro.first); });
  Options.Includes.clear();
  Options.MacroIncludes.clear();
}

bool Preamble::mentionsAny(ArrayRef<StringRef> Macros) const {
  return llvm::any_of(
      Macros, [&](StringRef Name) { return Identifiers.contains(Name); });
}

std::vector<StoredFinding> Preamble::check(CompilerInstance &Compiler,
                                           const Unit &U,
                                           ArrayRef<Decl *> Instantiations,
                                           ArrayRef<const Decl *> Loaded,
                                           const ProgramLink &Program) const {
  ASTReader &Reader = *Compiler.getASTReader();
  llvm::DenseSet<HeaderCode::Group> Touched =
      Code->groupsTouched(Reader, Loaded);
  auto Key = [](const StoredFinding &F) {
    return std::tuple_cat(F.Where.key(), std::tie(F.Check));
  };
  std::vector<StoredFinding> All;
  std::set<decltype(Key(All.front()))> Inherited;
  for (const auto &[Finding, Group] : Findings)
    if (!Group || !Touched.contains(*Group)) {
      All.push_back(Finding);
      Inherited.insert(Key(Finding));
    }
  // A check reports a struct once, for the first code that calls for it.
  for (auto &[Finding, Owner] : runChecks(Compiler, U, Instantiations,
                                          Code->load(Reader, Touched), Program))
    if (!Inherited.count(Key(Finding)))
      All.push_back(std::move(Finding));
  return All;
}

} // namespace clang::embedded_align::tool
