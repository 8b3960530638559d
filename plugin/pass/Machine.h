// Gets hold of the target machine that a compiler has set up, and copies it.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_MACHINE_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_MACHINE_H

#include "plugin/pass/LLVMVersion.h"
#include "llvm/Passes/PassBuilder.h"

namespace llvm::embedded_align {

/// Sizes depend on options that no module records: the float ABI, -fropi, the
/// level of the back end. Only the host's own machine has them, and PassBuilder
/// has no accessor for it. An explicit instantiation may name a private member.
inline const TargetMachine *machineOf(const PassBuilder &PB);
template <TargetMachine *PassBuilder::*Member> struct MachineAccessor {
  friend const TargetMachine *machineOf(const PassBuilder &PB) {
    return PB.*Member;
  }
};
template struct MachineAccessor<&PassBuilder::TM>;

/// A machine that generates the same code as \p TM, and writes no files. The
/// host's own is never run, because a machine remembers its runs: one that has
/// compiled a module for SPARC at -O0 schedules the next differently.
std::unique_ptr<TargetMachine> copyMachine(const TargetMachine &TM);

/// Shortens each function's list of features to an equivalent one.
void dropIdleFeatures(Module &M, const TargetMachine &TM);

} // namespace llvm::embedded_align

#endif
