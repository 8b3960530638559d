#include "checks/model/device/CoreRegisters.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace clang::embedded_align {
namespace {

constexpr uint64_t SystemControlSpace = 0xE000E000;

struct CoreRegister {
  StringRef Name;
  /// From the start of the System Control Space.
  uint64_t Offset;
  uint64_t Words;
  uint32_t Flags;
};

// ICER and ICPR read as all the interrupts that are enabled or pending.
constexpr CoreRegister CoreRegisters[] = {
    {"ICER", 0x180, 16, 0xFFFFFFFF}, {"ICPR", 0x280, 16, 0xFFFFFFFF},
    {"CFSR", 0xD28, 1, 0x031FBFBB},  {"HFSR", 0xD2C, 1, 0xC0000002},
    {"DFSR", 0xD30, 1, 0x0000001F},  {"SFSR", 0xDE4, 1, 0x000000FF}};

} // namespace

static uint64_t offsetOf(uint64_t Address) {
  return (Address & ~NonSecureAlias) - SystemControlSpace;
}

bool isInSystemControlSpace(uint64_t Address) {
  return offsetOf(Address) < 0x1000;
}

bool namesCoreFlags(StringRef Name) {
  return llvm::any_of(CoreRegisters, [&](const CoreRegister &Next) {
    return Name.equals_insensitive(Next.Name);
  });
}

uint64_t coreFlagsAt(uint64_t Address) {
  // The parts of CFSR are also registers of their own: MMFSR, BFSR and UFSR.
  for (const CoreRegister &Next : CoreRegisters)
    if (offsetOf(Address) - Next.Offset < Next.Words * 4)
      return Next.Flags >> (Address % 4 * 8);
  return 0;
}

} // namespace clang::embedded_align
