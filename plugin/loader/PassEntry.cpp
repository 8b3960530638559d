// A pass plugin does not register itself: its host looks this function up in
// the very file that it was given.

// The check refers to a symbol of LLVM's. The real library still makes it.
#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1

#include "plugin/loader/Loader.h"
#include "plugin/pass/LLVMVersion.h"

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  void *Real = llvm::embedded_align::findInRealLibrary("llvmGetPassPluginInfo");
  return reinterpret_cast<llvm::PassPluginLibraryInfo (*)()>(Real)();
}
