#include "utils/embedded-align/size/Measure.h"
#include "plugin/pass/Machine.h"
#include "plugin/pass/Report.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Mangler.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace pass = llvm::embedded_align;

namespace clang::embedded_align::tool {
namespace {

/// Stops after the optimiser, and keeps what the back end would be given.
class OptimiseAction : public EmitLLVMOnlyAction {
public:
  explicit OptimiseAction(ConsumerFactory Edit) : Edit(std::move(Edit)) {}

  Error run(Frontend Clang) {
    Clang.Invocation.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [this](llvm::PassBuilder &Builder) {
          if (const llvm::TargetMachine *Real = pass::machineOf(Builder))
            Machine = pass::copyMachine(*Real);
        });
    if (Error Failed = Clang.run(*this))
      return Failed;
    Optimised = takeModule();
    if (!Machine)
      return makeError("this build of LLVM cannot generate code for " +
                       Clang.Invocation.getTargetOpts().Triple);
    return Error::success();
  }

  std::unique_ptr<llvm::Module> Optimised;
  std::unique_ptr<llvm::TargetMachine> Machine;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Edit)
      Consumers.push_back(Edit());
    Consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(Compiler, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  ConsumerFactory Edit;
};

} // namespace

static std::string symbolOf(const llvm::Function &F) {
  SmallString<64> Symbol;
  llvm::Mangler().getNameWithPrefix(Symbol, &F,
                                    /*CannotUsePrivateLabel=*/false);
  return Symbol.str().str();
}

static Expected<FileSizes> listSymbols(const OptimiseAction &Built) {
  const llvm::Module &M = *Built.Optimised;
  Expected<pass::SymbolSizes> Sizes = pass::emittedSizes(M, *Built.Machine);
  if (!Sizes)
    return Sizes.takeError();
  llvm::StringMap<const llvm::DISubprogram *> Sources;
  for (const llvm::Function &F : M)
    Sources[symbolOf(F)] = F.getSubprogram();
  // An alias has a symbol, and no bytes of its own.
  for (const llvm::GlobalAlias &Alias : M.aliases()) {
    Sizes->Functions.erase(Alias.getName());
    Sizes->Data.erase(Alias.getName());
  }

  std::string MainFile = canonicalPath(M.getSourceFileName());
  FileSizes Result;
  for (const auto &[Name, Size] : Sizes->Functions) {
    SymbolCost Function{Name.str(), MainFile, 0, Size, Size};
    if (const llvm::DISubprogram *Source = Sources.lookup(Name)) {
      Function.File =
          canonicalPath(Source->getFilename(), Source->getDirectory());
      Function.Line = Source->getLine();
    }
    Result.Functions.push_back(std::move(Function));
  }
  for (const auto &[Name, Size] : Sizes->Data)
    Result.Data.push_back({Name.str(), MainFile, 0, Size, Size});
  return Result;
}

static SplitAccess convert(const pass::AccessReport &Access,
                           const SymbolCost &Function) {
  const pass::SourcePosition &At = Access.Where;
  const pass::Lowering &How = Access.Lowered;
  auto Pieces = How.pieces();
  return {At.Line ? canonicalPath(At.File, At.Directory) : Function.File,
          At.Line ? At.Line : Function.Line,
          At.Column,
          pass::kindName(Access.Shape.Kind).str(),
          pass::describe(Access.Shape),
          Access.Shape.Width,
          Access.Shape.Alignment.value(),
          {Pieces.begin(), Pieces.end()},
          How.Is == pass::Lowering::Call ? How.Detail : "",
          How.Is == pass::Lowering::Unknown ? How.Detail : ""};
}

Expected<FileSizes> measure(Frontend Clang, const ConsumerFactory &Edit) {
  OptimiseAction Built(Edit);
  if (Error Failed = Built.run(std::move(Clang)))
    return Failed;
  return listSymbols(Built);
}

Expected<FileSizes> measureWithAccesses(Frontend Clang) {
  OptimiseAction Built({});
  if (Error Failed = Built.run(std::move(Clang)))
    return Failed;
  Expected<FileSizes> Sizes = listSymbols(Built);
  if (!Sizes)
    return Sizes;
  llvm::StringMap<SymbolCost *> ByName;
  for (SymbolCost &Function : Sizes->Functions)
    ByName[Function.Name] = &Function;

  pass::ModuleReport Report =
      pass::measureModule(*Built.Optimised, *Built.Machine);
  for (const pass::FunctionReport &Found : Report.Functions) {
    SymbolCost *Function = ByName.lookup(Found.Symbol);
    if (!Function)
      continue;
    if (!Found.Measured)
      return makeError("cannot measure '" + Found.Symbol +
                       "': " + Found.WhyUnmeasured);
    Function->OtherSize = Function->Size - Found.Measured->delta();
    for (const pass::AccessReport &Access : Found.Accesses)
      Function->Accesses.push_back(convert(Access, *Function));
    llvm::stable_sort(Function->Accesses, [](const auto &A, const auto &B) {
      return std::tie(A.File, A.Line, A.Column) <
             std::tie(B.File, B.Line, B.Column);
    });
  }
  return Sizes;
}

} // namespace clang::embedded_align::tool
