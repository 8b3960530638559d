// Copies a module so faithfully that the back end makes the same code of it.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_SNAPSHOT_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_SNAPSHOT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace llvm::embedded_align {

/// A module frozen as bitcode. `CloneModule` would not do: it reorders use
/// lists, and their order steers the back end to code of another size.
class Snapshot {
public:
  explicit Snapshot(const Module &M);

  Expected<std::unique_ptr<Module>> load(LLVMContext &Context) const;

private:
  std::string Name;
  SmallVector<char, 0> Bitcode;
};

} // namespace llvm::embedded_align

#endif
