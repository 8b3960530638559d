// The passes, which decide what is worked out and when it is told.

#include "plugin/pass/Passes.h"
#include "plugin/pass/Annotate.h"
#include "plugin/pass/Diagnostics.h"
#include "plugin/pass/InferTarget.h"
#include "plugin/pass/Printer.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Scalar/AnnotationRemarks.h"

namespace llvm::embedded_align {

using Analysis =
    function_ref<ModuleReport(const Module &, const TargetMachine &)>;

static ModuleReport analyse(const Module &M, const Compilation &How,
                            Analysis Run) {
  if (!How.Machine)
    return reportUnknown(M, "the module has no target");
  if (How.InferFromModule)
    return Run(M, *inferMachine(M, *How.Machine));
  return Run(M, *How.Machine);
}

static ModuleReport splitsOnly(const Module &M, const TargetMachine &TM) {
  return findSplits(M, TM);
}

static ModuleReport splitsBeforeLink(const Module &M, const TargetMachine &TM) {
  return findSplits(M, TM,
                    "its code is generated at link time, where the linker must "
                    "load the pass");
}

static bool wantsSizes(const Module &M, const Compilation &How) {
  return How.Budget || wantsRemarks(M);
}

/// Gives the result of \p Run as metadata, remarks and budget errors.
static void publish(Module &M, const Compilation &How, Analysis Run,
                    DiagnosticSeverity IfUnmeasured = DS_Error) {
  ModuleReport Report = analyse(M, How, Run);
  annotate(M, Report);
  if (wantsRemarks(M))
    emitRemarks(Report);
  if (How.Budget)
    enforceBudget(Report, *How.Budget, IfUnmeasured);
}

// No analysis reads our metadata, so every pass here preserves them all.

PreservedAnalyses AnnotatePass::run(Module &M, ModuleAnalysisManager &) {
  publish(M, How, wantsSizes(M, How) ? measureModule : splitsOnly);
  return PreservedAnalyses::all();
}

PreservedAnalyses SizePrinterPass::run(Module &M, ModuleAnalysisManager &) {
  ModuleReport Report = analyse(M, How, measureModule);
  printReport(OS, Report);
  return PreservedAnalyses::all();
}

PipelinePass::PipelinePass(Compilation How, LinkTest IsBeforeLink,
                           PassInstrumentationCallbacks *Callbacks)
    : How(How), IsBeforeLink(std::move(IsBeforeLink)) {
  if (!Callbacks)
    return;
  Pending = std::make_shared<Module *>();
  // Every default pipeline ends with this pass, which changes nothing.
  Callbacks->registerBeforeNonSkippedPassCallback(
      [How, Pending = Pending](StringRef Pass, const Any &) {
        if (*Pending && Pass == AnnotationRemarksPass::name())
          publish(*std::exchange(*Pending, nullptr), How, measureModule);
      });
}

PreservedAnalyses PipelinePass::run(Module &M, ModuleAnalysisManager &MAM) {
  if (IsBeforeLink(M))
    publish(M, How, splitsBeforeLink, DS_Warning);
  else if (Pending && wantsSizes(M, How))
    *Pending = &M;
  else
    return AnnotatePass(How).run(M, MAM);
  return PreservedAnalyses::all();
}

} // namespace llvm::embedded_align
