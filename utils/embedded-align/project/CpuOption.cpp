#include "utils/embedded-align/project/CpuOption.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/AArch64TargetParser.h"
#include "llvm/TargetParser/ARMTargetParser.h"
#include "llvm/TargetParser/RISCVISAInfo.h"
#include "llvm/TargetParser/RISCVTargetParser.h"
#include "llvm/TargetParser/Triple.h"

namespace ARM = llvm::ARM;

namespace clang::embedded_align::tool {

StringRef CpuOption::base() const {
  return StringRef(Name).substr(0, Name.find_first_of("+."));
}

bool CpuOption::isArm() const {
  return ARM::parseCPUArch(base()) != ARM::ArchKind::INVALID;
}

bool CpuOption::isAArch64() const {
  return llvm::AArch64::parseCpu(base()).has_value();
}

StringRef CpuOption::riscvArchitecture() const {
  return startsWithAny(Name, {"rv32", "rv64"})
             ? StringRef(Name)
             : llvm::RISCV::getMArchFromMcpu(Name);
}

static Expected<std::unique_ptr<llvm::RISCVISAInfo>>
parseRiscv(StringRef Architecture) {
  auto Parsed = llvm::RISCVISAInfo::parseArchString(
      Architecture, /*EnableExperimentalExtension=*/true);
  if (!Parsed)
    return makeError(
        "--cpu: '" + Architecture +
        "' is not a RISC-V architecture: " + toString(Parsed.takeError()));
  return Parsed;
}

/// The known core whose name is nearest to \p Name, if one is near.
static StringRef nearestCore(StringRef Name) {
  SmallVector<StringRef> Known;
  ARM::fillValidCPUArchList(Known);
  llvm::AArch64::fillValidCPUArchList(Known);
  for (bool Is64Bit : {false, true})
    llvm::RISCV::fillValidCPUArchList(Known, Is64Bit);
  if (const auto *Short = llvm::find(Known, ("cortex-" + Name).str());
      Short != Known.end())
    return *Short;
  StringRef Nearest = *llvm::min_element(Known, [&](StringRef A, StringRef B) {
    return Name.edit_distance(A) < Name.edit_distance(B);
  });
  return Name.edit_distance(Nearest) <= 2 ? Nearest : "";
}

Expected<CpuOption> CpuOption::named(StringRef Name) {
  // Arm writes "Cortex-M0+".
  CpuOption Result(Name.ends_with("+") ? Name.drop_back().lower() + "plus"
                                       : Name.lower());
  if (Result.isArm() || Result.isAArch64())
    return Result;
  if (StringRef Architecture = Result.riscvArchitecture();
      !Architecture.empty()) {
    if (Error Bad = parseRiscv(Architecture).takeError())
      return Bad;
    return Result;
  }
  StringRef Nearest = nearestCore(Result.Name);
  return makeError(
      "--cpu: '" + Name + "' is not a known Arm, AArch64 or RISC-V core" +
      (Nearest.empty() ? std::string()
                       : "; did you mean '" + Nearest.str() + "'?"));
}

static void drop(Words &Command, ArrayRef<StringRef> Prefixes) {
  llvm::erase_if(Command,
                 [&](StringRef Word) { return startsWithAny(Word, Prefixes); });
}

void CpuOption::portArm(Words &Command) const {
  ARM::ArchKind Kind = ARM::parseCPUArch(base());
  StringRef Architecture = ARM::getArchName(Kind);
  bool IsMicrocontroller =
      ARM::parseArchProfile(Architecture) == ARM::ProfileKind::M;
  bool IsBaseline =
      Kind == ARM::ArchKind::ARMV6M || Kind == ARM::ArchKind::ARMV8MBaseline;
  unsigned Version = ARM::parseArchVersion(Architecture);

  // Without -mfpu, both compilers take the core's own unit.
  drop(Command, {"-mfpu="});
  if (ARM::getDefaultFPU(base(), Kind) == ARM::FK_NONE ||
      llvm::is_contained(llvm::split(Name, '+'), "nofp")) {
    drop(Command, {"-mfloat-abi=", "-mhard-float"});
    Command.emplace_back("-mfloat-abi=soft");
  }
  if (IsBaseline || Version < 6)
    drop(Command, {"-munaligned-access", "-mno-strict-align"});
  if (IsMicrocontroller) {
    drop(Command, {"-marm", "-mno-thumb"});
    Command.emplace_back("-mthumb");
  } else if (Kind == ARM::ArchKind::ARMV4) {
    drop(Command, {"-mthumb"});
  }
  if (!IsMicrocontroller || Version < 8)
    drop(Command, {"-mcmse", "-mfix-cmse-"});
  if (!IsMicrocontroller || IsBaseline)
    drop(Command, {"-mslow-flash-data", "-mpure-code", "-mexecute-only",
                   "-mbranch-protection="});
}

Error CpuOption::portRiscv(Words &Command) const {
  auto Architecture = parseRiscv(riscvArchitecture());
  if (!Architecture)
    return Architecture.takeError();
  // That misaligned accesses work is a promise about the old core.
  drop(Command, {"-mabi=", "-mdiv", "-mfdiv", "-mno-strict-align",
                 "-mno-scalar-strict-align", "-mno-vector-strict-align",
                 "-munaligned-access"});
  Command.push_back(("-mabi=" + (*Architecture)->computeDefaultABI()).str());
  return Error::success();
}

Error CpuOption::port(Words &Command, const llvm::Triple &Target) const {
  bool IsForArm = Target.isARM() || Target.isThumb();
  bool IsRiscv = !riscvArchitecture().empty();
  if (IsForArm             ? !isArm()
      : Target.isAArch64() ? !isAArch64()
                           : !(Target.isRISCV() && IsRiscv))
    return makeError("--cpu: '" + Name + "' is " +
                     (IsRiscv   ? "a RISC-V"
                      : isArm() ? "a 32-bit Arm"
                                : "an AArch64") +
                     " core, but the file is compiled for " + Target.str());
  drop(Command, {"-mcpu=", "-march=", "-mtune="});
  Command.push_back((riscvArchitecture() == Name ? "-march=" : "-mcpu=") +
                    Name);
  if (IsForArm)
    portArm(Command);
  return Target.isRISCV() ? portRiscv(Command) : Error::success();
}

} // namespace clang::embedded_align::tool
