// Asks the back end what becomes of a module's accesses.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_BUILD_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_BUILD_H

#include "plugin/pass/EmittedObject.h"
#include "plugin/pass/MachineAccess.h"
#include "plugin/pass/Snapshot.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace llvm::embedded_align {

/// What came of one run of the back end over a whole module.
struct Build {
  /// One for each result of `findAccesses`.
  std::vector<MachineAccess> Lowerings;
  EmittedObject Object;
};

/// Compiles all of \p Source, with the accesses at the indices \p ToAlign made
/// natural. Less would not do for sizes: a function's depends on its neighbours
/// through merged globals, outlining, padding and the reach of branches.
Expected<Build> build(const Snapshot &Source, const TargetMachine &TM,
                      ArrayRef<size_t> ToAlign = {});

/// The `Lowerings` of a build, from compiling no more than bears on them.
Expected<std::vector<MachineAccess>> trace(const Module &M,
                                           const TargetMachine &TM);

} // namespace llvm::embedded_align

#endif
