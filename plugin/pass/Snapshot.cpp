// Copies a module so faithfully that the back end makes the same code of it.

#include "plugin/pass/Snapshot.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"

namespace llvm::embedded_align {

Snapshot::Snapshot(const Module &M) : Name(M.getModuleIdentifier()) {
  // No symbol table: building one parses the module's inline assembly, and
  // would report its faults a second time.
  BitcodeWriter Writer(Bitcode);
  Writer.writeModule(M, /*ShouldPreserveUseListOrder=*/true);
  Writer.writeStrtab();
}

Expected<std::unique_ptr<Module>> Snapshot::load(LLVMContext &Context) const {
  StringRef Bytes(Bitcode.data(), Bitcode.size());
  return parseBitcodeFile(MemoryBufferRef(Bytes, Name), Context);
}

} // namespace llvm::embedded_align
