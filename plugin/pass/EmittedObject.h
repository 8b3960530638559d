// An object file that the back end wrote to memory, and its symbols' sizes.

#ifndef EMBEDDED_ALIGN_PLUGIN_PASS_EMITTEDOBJECT_H
#define EMBEDDED_ALIGN_PLUGIN_PASS_EMITTEDOBJECT_H

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace llvm {
class GlobalValue;
} // namespace llvm

namespace llvm::embedded_align {

struct EmittedObject {
  /// \p Bytes must be ELF.
  static Expected<EmittedObject> read(SmallString<0> Bytes);

  SmallString<0> Bytes;
  /// The size in bytes of each symbol that it defines.
  StringMap<uint64_t> Functions = {};
  StringMap<uint64_t> Data = {};
};

/// The name that \p Global has in an object file.
std::string symbolOf(const GlobalValue &Global);

} // namespace llvm::embedded_align

#endif
