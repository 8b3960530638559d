// Rewrites a compile for another core, as a port of the firmware would.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_CPUOPTION_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_CPUOPTION_H

#include "utils/embedded-align/project/entry/Flags.h"
#include "utils/embedded-align/support/Errors.h"

namespace llvm {
class Triple;
} // namespace llvm

namespace clang::embedded_align::tool {

/// The value of `--cpu`.
class CpuOption {
public:
  /// \p Name is a value of `-mcpu` for Arm, AArch64 or RISC-V, or a RISC-V
  /// architecture such as "rv32imac".
  static Expected<CpuOption> named(StringRef Name);

  /// Makes \p Command, which compiles for \p Target, compile for this core. The
  /// flags that describe the old core, or that this one cannot obey, go.
  Error port(Words &Command, const llvm::Triple &Target) const;

private:
  explicit CpuOption(std::string Name) : Name(std::move(Name)) {}

  /// The name without extensions such as "+nofp".
  StringRef base() const;
  bool isArm() const;
  bool isAArch64() const;
  /// The RISC-V architecture, or nothing for another core.
  StringRef riscvArchitecture() const;

  void portArm(Words &Command) const;
  Error portRiscv(Words &Command) const;

  std::string Name;
};

} // namespace clang::embedded_align::tool

#endif
