// Everything in the pass that differs between the supported versions of LLVM.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_LLVMVERSION_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_LLVMVERSION_H

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace llvm::embedded_align {

/// The class that builds a code generation pipeline.
#if LLVM_VERSION_MAJOR >= 20
using CodeGenMachine = TargetMachine;
#else
using CodeGenMachine = LLVMTargetMachine;
#endif

/// The triple of \p TM, as `Target::createTargetMachine` takes it.
inline auto tripleArgument(const TargetMachine &TM) {
#if LLVM_VERSION_MAJOR >= 21
  return TM.getTargetTriple();
#else
  return TM.getTargetTriple().str();
#endif
}

/// Tells the back end which library functions it may call, as Clang does.
inline void addLibraryInfo(legacy::PassManager &PM, const TargetMachine &TM) {
  const Triple &TT = TM.getTargetTriple();
#if LLVM_VERSION_MAJOR >= 22
  const TargetOptions &Options = TM.Options;
  PM.add(new TargetLibraryInfoWrapperPass(
      TargetLibraryInfoImpl(TT, Options.VecLib)));
  PM.add(new RuntimeLibraryInfoWrapper(
      TT, Options.ExceptionModel, Options.FloatABIType, Options.EABIVersion,
      Options.MCOptions.ABIName, Options.VecLib));
#else
  PM.add(new TargetLibraryInfoWrapperPass(TT));
#endif
}

/// Whether \p M is being prepared for link-time optimisation. The arguments
/// after it are those that an OptimizerLast callback gets after the level.
inline bool isBeforeLink(const Module &M, ThinOrFullLTOPhase Phase) {
  return Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
         Phase == ThinOrFullLTOPhase::FullLTOPreLink;
}
#if LLVM_VERSION_MAJOR < 20
inline bool isBeforeLink(const Module &M) {
  // Clang sets this flag for both kinds of LTO. A ThinLTO link still has it.
  return M.getModuleFlag("EnableSplitLTOUnit");
}
#endif

} // namespace llvm::embedded_align

#endif
