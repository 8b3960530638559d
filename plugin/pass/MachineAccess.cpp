// The words for an access.

#include "plugin/pass/MachineAccess.h"
#include "llvm/ADT/Twine.h"

namespace llvm::embedded_align {

StringRef kindName(AccessKind Kind) {
  switch (Kind) {
  case AccessKind::Load:
    return "load";
  case AccessKind::Store:
    return "store";
  case AccessKind::Update:
    return "update";
  case AccessKind::Memcpy:
    return "memcpy";
  case AccessKind::Memmove:
    return "memmove";
  case AccessKind::Memset:
    return "memset";
  case AccessKind::Argument:
    return "argument";
  }
  llvm_unreachable("unknown kind of access");
}

std::string describe(const AccessShape &Shape) {
  return (Twine(Shape.IsVolatile ? "volatile " : "") +
          (Shape.IsAtomic ? "atomic " : "") + kindName(Shape.Kind))
      .str();
}

} // namespace llvm::embedded_align
