// Recovers from a module the target machine that it was compiled for.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_INFERTARGET_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_INFERTARGET_H

#include <memory>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace llvm::embedded_align {

/// The machine of `opt` knows the triple and its command line, and does not
/// optimise. This fills in what Clang recorded in \p M.
std::unique_ptr<TargetMachine> inferMachine(const Module &M,
                                            const TargetMachine &Host);

} // namespace llvm::embedded_align

#endif
