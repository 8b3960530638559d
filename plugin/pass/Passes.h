// The passes, which decide what is worked out and when it is told.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_PASSES_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_PASSES_H

#include "plugin/pass/Report.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/PassManager.h"

namespace llvm::embedded_align {

/// How the module that a pass is given will be compiled.
struct Compilation {
  /// Null if the module names no target that the host has.
  const TargetMachine *Machine = nullptr;
  /// Set when `Machine` is not the one that will generate the code.
  bool InferFromModule = false;
  /// The most that a function's delta may be, in bytes.
  std::optional<uint64_t> Budget = {};
};

/// `embedded-align-annotate`: attaches the metadata, emits the remarks that
/// were asked for, and enforces the budget.
class AnnotatePass : public PassInfoMixin<AnnotatePass> {
public:
  explicit AnnotatePass(Compilation How) : How(How) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  Compilation How;
};

/// `print<embedded-align-size>`.
class SizePrinterPass : public PassInfoMixin<SizePrinterPass> {
public:
  SizePrinterPass(raw_ostream &OS, Compilation How) : OS(OS), How(How) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  raw_ostream &OS;
  Compilation How;
};

/// `AnnotatePass` for a default pipeline. Sanitisers, constant merging and
/// other passes that change sizes follow the last extension point, so when
/// sizes are wanted this leaves its work until the pipeline's final pass.
class PipelinePass : public PassInfoMixin<PipelinePass> {
public:
  using LinkTest = std::function<bool(const Module &)>;

  PipelinePass(Compilation How, LinkTest IsBeforeLink,
               PassInstrumentationCallbacks *Callbacks);

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  Compilation How;
  LinkTest IsBeforeLink;
  /// The module that is still to be measured. Null if nothing can wait.
  std::shared_ptr<Module *> Pending;
};

} // namespace llvm::embedded_align

#endif
