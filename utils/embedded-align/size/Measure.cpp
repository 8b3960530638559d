#include "utils/embedded-align/size/Measure.h"
#include "plugin/pass/Machine.h"
#include "plugin/pass/Report.h"
#include "utils/embedded-align/size/Assembly.h"
#include "utils/embedded-align/size/Objects.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/DebugInfoMetadata.h"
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

static FileSizes listSymbols(const llvm::Module &M,
                             pass::EmittedObject &Object) {
  llvm::StringMap<const llvm::DISubprogram *> Sources;
  for (const llvm::Function &F : M)
    Sources[pass::symbolOf(F)] = F.getSubprogram();
  // An alias has a symbol, and no bytes of its own.
  for (const llvm::GlobalAlias &Alias : M.aliases()) {
    Object.Functions.erase(pass::symbolOf(Alias));
    Object.Data.erase(pass::symbolOf(Alias));
  }

  std::string MainFile = canonicalPath(M.getSourceFileName());
  FileSizes Result;
  for (const auto &[Name, Size] : Object.Functions) {
    SymbolCost Function{Name.str(), MainFile, 0, Size, Size};
    if (const llvm::DISubprogram *Source = Sources.lookup(Name)) {
      Function.File =
          canonicalPath(Source->getFilename(), Source->getDirectory());
      Function.Line = Source->getLine();
    }
    Result.Functions.push_back(std::move(Function));
  }
  for (const auto &[Name, Size] : Object.Data)
    Result.Data.push_back({Name.str(), MainFile, 0, Size, Size});
  return Result;
}

static SplitAccess convert(const pass::AccessReport &Access,
                           const SymbolCost &Function) {
  const pass::SourcePosition &At = Access.Where;
  const pass::MachineAccess &How = Access.Lowered;
  auto Pieces = How.pieces();
  return {At.Line ? canonicalPath(At.File, At.Directory) : Function.File,
          At.Line ? At.Line : Function.Line,
          At.Column,
          pass::kindName(Access.Shape.Kind).str(),
          pass::describe(Access.Shape),
          Access.Shape.Width,
          Access.Shape.Alignment.value(),
          {Pieces.begin(), Pieces.end()},
          How.Is == pass::MachineAccess::Call ? How.Detail : "",
          How.Is == pass::MachineAccess::Unknown ? How.Detail : ""};
}

static Error addAccesses(FileSizes &Sizes, const pass::ModuleReport &Report) {
  llvm::StringMap<SymbolCost *> ByName;
  for (SymbolCost &Function : Sizes.Functions)
    ByName[Function.Name] = &Function;

  for (const pass::FunctionReport &Found : Report.Functions) {
    SymbolCost *Function = ByName.lookup(Found.Symbol);
    if (!Function)
      continue;
    if (!Found.WhyUnmeasured.empty())
      return makeError("cannot measure '" + Found.Symbol +
                       "': " + Found.WhyUnmeasured);
    if (Found.Measured)
      Function->OtherSize = Found.Measured->AlignedSize;
    for (const pass::AccessReport &Access : Found.Accesses)
      Function->Accesses.push_back(convert(Access, *Function));
    llvm::stable_sort(Function->Accesses, [](const auto &A, const auto &B) {
      return std::tie(A.File, A.Line, A.Column) <
             std::tie(B.File, B.Line, B.Column);
    });
  }
  return Error::success();
}

static Error addIndirectGlobals(FileSizes &Sizes, StringRef Object) {
  auto Globals = readIndirectGlobals({Object, "object"});
  if (!Globals)
    return Globals.takeError();
  for (SymbolCost &Function : Sizes.Functions)
    llvm::append_range(Function.IndirectGlobals, (*Globals)[Function.Name]);
  return Error::success();
}

Expected<FileSizes> measure(Frontend Clang, Detail With,
                            const ConsumerFactory &Edit) {
  OptimiseAction Built(Edit);
  if (Error Failed = Built.run(std::move(Clang)))
    return Failed;
  auto Compile = [&] {
    return pass::compileModule(*Built.Optimised, *Built.Machine,
                               With == Detail::AlignedSizes);
  };
  Expected<pass::CompiledModule> Compiled = Compile();
  llvm::StringSet<> Incomplete;
  while (!Compiled) {
    if (Error Failed = removeRejectedAssembly(*Built.Optimised,
                                              Compiled.takeError(), Incomplete))
      return Failed;
    Compiled = Compile();
  }

  FileSizes Sizes = listSymbols(*Built.Optimised, Compiled->Object);
  for (SymbolCost &Function : Sizes.Functions)
    Function.OmitsAssembly = Incomplete.contains(Function.Name);
  if (With == Detail::None)
    return Sizes;
  if (Error Failed = With == Detail::IndirectGlobals
                         ? addIndirectGlobals(Sizes, Compiled->Object.Bytes)
                         : addAccesses(Sizes, Compiled->Report))
    return Failed;
  return Sizes;
}

} // namespace clang::embedded_align::tool
