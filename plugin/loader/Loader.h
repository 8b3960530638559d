// The libraries that users name on a command line are only loaders: each checks
// the version of the program that loads it, and then opens the real library.
//
// The real one could not do that itself. In another LLVM, the dynamic linker
// refuses it before any of its code runs, and clang-tidy and opt carry on
// without it. Or it brings a second LLVM into the process, which crashes.

#ifndef EMBEDDED_ALIGN_PLUGIN_LOADER_LOADER_H
#define EMBEDDED_ALIGN_PLUGIN_LOADER_LOADER_H

namespace llvm::embedded_align {

/// The address of \p Symbol in the real library.
void *findInRealLibrary(const char *Symbol);

} // namespace llvm::embedded_align

#endif
