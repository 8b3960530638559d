// The pass's results as data, for a program that has an optimised module and
// the target machine that compiles it. Link EmbeddedAlignLowering.
//
// Nothing here changes the module or the machine, or emits a diagnostic: the
// back end runs on private copies. The target's assembly printer must be
// registered, and its assembly parser if the module has inline assembly.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_REPORT_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_REPORT_H

#include "plugin/pass/EmittedObject.h"
#include "plugin/pass/MachineAccess.h"
#include <optional>
#include <vector>

namespace llvm {
class Function;
class Instruction;
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::embedded_align {

/// A place in the source. `Line` is 0 if the module has no debug locations.
struct SourcePosition {
  /// As the compiler was given it: absolute, or relative to `Directory`.
  std::string File;
  std::string Directory;
  unsigned Line = 0;
  unsigned Column = 0;
};

/// An access that is split, becomes a call, or could not be followed.
struct AccessReport {
  /// Valid for as long as the module is left as it is.
  const Instruction *Inst;
  /// For inlined code, the line in the function that was inlined.
  SourcePosition Where;
  AccessShape Shape;
  MachineAccess Lowered;
};

struct Cost {
  /// The size of the symbol in bytes, literal pools included.
  uint64_t Size = 0;
  /// The same with every access naturally aligned.
  uint64_t AlignedSize = 0;
  /// The memory instructions that natural alignment would save. An access that
  /// is a call in either form is not counted.
  int64_t ExtraAccesses = 0;

  int64_t delta() const { return static_cast<int64_t>(Size - AlignedSize); }
};

struct FunctionReport {
  /// Valid for as long as the module is left as it is.
  const Function *Fn;
  std::string Symbol;
  SourcePosition Where;
  std::vector<AccessReport> Accesses = {};
  std::optional<Cost> Measured = {};
  /// Set if a cost was wanted, and `Measured` is not.
  std::string WhyUnmeasured = {};
};

struct ModuleReport {
  /// In the module's order, the functions that have an access to report, or an
  /// under-aligned access and a delta.
  std::vector<FunctionReport> Functions;

  /// The sum over the functions that were measured.
  Cost total() const;
};

/// Finds the split accesses of \p M and what they cost. This runs the back end
/// at most twice, and not at all if no access could be split.
ModuleReport measureModule(const Module &M, const TargetMachine &TM);

/// Finds the split accesses alone, which is much cheaper. Each function gets
/// \p WhyUnmeasured in place of a cost.
ModuleReport findSplits(const Module &M, const TargetMachine &TM,
                        StringRef WhyUnmeasured = {});

/// Reports every access that could be split as unknown, for \p Reason.
ModuleReport reportUnknown(const Module &M, StringRef Reason);

struct CompiledModule {
  EmittedObject Object;
  ModuleReport Report;
};

/// Compiles \p M as it is, and reports as `measureModule` does, or without
/// \p WithCosts as `findSplits` does, from that same run.
Expected<CompiledModule> compileModule(const Module &M, const TargetMachine &TM,
                                       bool WithCosts);

} // namespace llvm::embedded_align

#endif
