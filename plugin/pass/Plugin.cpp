// The entry point through which clang, opt and lld load the passes.

#include "plugin/pass/LLVMVersion.h"
#include "plugin/pass/Machine.h"
#include "plugin/pass/Passes.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::embedded_align;

static cl::opt<uint64_t>
    Budget("embedded-align-budget", cl::value_desc("bytes"),
           cl::desc("Fail if natural alignment would shrink a function by more "
                    "than this"));

constexpr StringLiteral AnnotateName = "embedded-align-annotate";
constexpr StringLiteral PrinterName = "print<embedded-align-size>";

static Compilation compilationOf(const PassBuilder &PB, bool InferFromModule) {
  Compilation How{machineOf(PB), InferFromModule};
  if (Budget.getNumOccurrences())
    How.Budget = Budget;
  return How;
}

static void addToDefaultPipeline(PassBuilder &PB, ModulePassManager &MPM,
                                 OptimizationLevel Level,
                                 PipelinePass::LinkTest IsBeforeLink) {
  // Only `opt` optimises with a machine that does not.
  const TargetMachine *TM = machineOf(PB);
  bool IsOpt = TM && TM->getOptLevel() == CodeGenOptLevel::None &&
               Level != OptimizationLevel::O0;
  MPM.addPass(PipelinePass(compilationOf(PB, IsOpt), std::move(IsBeforeLink),
                           PB.getPassInstrumentationCallbacks()));
}

static bool addByName(const PassBuilder &PB, ModulePassManager &MPM,
                      StringRef Name) {
  Compilation How = compilationOf(PB, /*InferFromModule=*/true);
  if (Name == AnnotateName)
    MPM.addPass(AnnotatePass(How));
  else if (Name == PrinterName)
    MPM.addPass(SizePrinterPass(errs(), How));
  else
    return false;
  return true;
}

static void registerPasses(PassBuilder &PB) {
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks()) {
    Callbacks->addClassToPassName(AnnotatePass::name(), AnnotateName);
    Callbacks->addClassToPassName(PipelinePass::name(), AnnotateName);
    Callbacks->addClassToPassName(SizePrinterPass::name(), PrinterName);
  }
  PB.registerPipelineParsingCallback(
      [&PB](StringRef Name, ModulePassManager &MPM,
            ArrayRef<PassBuilder::PipelineElement> Inner) {
        return Inner.empty() && addByName(PB, MPM, Name);
      });
  // Any earlier, InferAlignment could still raise the alignment of an access.
  PB.registerOptimizerLastEPCallback(
      [&PB](ModulePassManager &MPM, OptimizationLevel Level, auto... Phase) {
        addToDefaultPipeline(PB, MPM, Level, [=](const Module &M) {
          return isBeforeLink(M, Phase...);
        });
      });
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [&PB](ModulePassManager &MPM, OptimizationLevel Level) {
        addToDefaultPipeline(PB, MPM, Level,
                             [](const Module &) { return false; });
      });
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "embedded-align", EMBEDDED_ALIGN_VERSION,
          registerPasses};
}
