#include "utils/embedded-align/project/gcc/Target.h"
#include "utils/embedded-align/project/files/Installation.h"
#include "utils/embedded-align/project/frontend/Frontend.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/TargetParser/Triple.h"

namespace clang::embedded_align::tool {

/// Clang's predefined macros under \p Flags, or why it rejects them.
static Expected<Macros> askClang(const Words &Flags, StringRef Language) {
  struct ReadPredefines : PreprocessorFrontendAction {
    void ExecuteAction() override {
      Found =
          parseMacros(getCompilerInstance().getPreprocessor().getPredefines());
    }
    Macros Found;
  } Action;
  Words Command = {clangPath().str(), "-x", Language.str()};
  llvm::append_range(Command, Flags);
  Expected<Frontend> Clang =
      Frontend::create(llvm::vfs::getRealFileSystem(), Command, "/dev/null");
  if (!Clang)
    return Clang.takeError();
  if (Error Rejected = Clang->run(Action))
    return Rejected;
  return std::move(Action.Found);
}

static Expected<llvm::Triple> targetOf(const GccFacts &Gcc) {
  // Some builds of GCC call their target plain `riscv`.
  auto [Arch, Rest] = StringRef(Gcc.Triple).split('-');
  StringRef Width =
      Arch == "riscv" ? macro(Gcc.Predefined, "__riscv_xlen") : "";
  llvm::Triple Target(
      llvm::Triple::normalize((Arch + Width + "-" + Rest).str()));
  if (Target.getArch() == llvm::Triple::UnknownArch)
    return makeError("Clang has no target for GCC's '" + Gcc.Triple + "'");
  return Target;
}

/// Ways to name the core, best first. GCC knows cores and extensions that Clang
/// does not, and then the architecture still decides how memory is accessed.
static std::vector<Words> coreSpellings(const GccFacts &Gcc,
                                        const llvm::Triple &Target) {
  const Flag *Cpu = findFlag(Gcc.MachineFlags, "-mcpu=");
  const Flag *Arch = findFlag(Gcc.MachineFlags, "-march=");
  std::vector<Words> Spellings;
  // GCC derives -march from an Arm -mcpu, and Clang warns if it gets both.
  if (Cpu && Arch && !Target.isARM())
    Spellings.push_back({Cpu->Spelling[0], Arch->Spelling[0]});
  if (Cpu)
    Spellings.push_back({Cpu->Spelling[0]});
  if (Arch) {
    StringRef Whole = Arch->Spelling[0];
    Spellings.push_back({Whole.str()});
    Spellings.push_back({Whole.substr(0, Whole.find_first_of("+_")).str()});
  }
  // GCC's driver replaces an AVR device by its family.
  if (StringRef Device = macro(Gcc.Predefined, "__AVR_DEVICE_NAME__");
      !Device.empty())
    Spellings.push_back({("-mmcu=" + Device).str()});
  if (const Flag *Mcu = findFlag(Gcc.MachineFlags, "-mmcu="))
    Spellings.push_back({Mcu->Spelling[0]});
  // All cores of these two families access memory alike.
  if (Spellings.empty() || Target.getArch() == llvm::Triple::msp430 ||
      Target.getArch() == llvm::Triple::xtensa)
    Spellings.emplace_back();
  return Spellings;
}

/// Whether GCC leaves a misaligned access on RISC-V whole. Its tuning decides
/// that, and only since version 14 does a macro tell.
static bool hasFastMisalignedAccess(const GccFacts &Gcc) {
  if (macro(Gcc.Predefined, "__riscv_misaligned_fast") == "1")
    return true;
  const Flag *Tuning = findFlag(Gcc.MachineFlags, "-mtune=");
  if (!Tuning)
    Tuning = findFlag(Gcc.MachineFlags, "-mcpu=");
  return Tuning && (Tuning->Value == "size" || Tuning->Value == "thead-c906");
}

/// Spells out what GCC does by default and Clang might not.
static Words defaultsOf(const GccFacts &Gcc, const llvm::Triple &Target,
                        StringRef Language) {
  const Macros &M = Gcc.Predefined;
  Words Flags = {M.count("__CHAR_UNSIGNED__") ? "-funsigned-char"
                                              : "-fsigned-char"};
  if (macro(M, "__ARM_SIZEOF_MINIMAL_ENUM") == "1")
    Flags.emplace_back("-fshort-enums");
  if (macro(M, "__SIZEOF_WCHAR_T__") == "2" && !Target.isArch16Bit())
    Flags.emplace_back("-fshort-wchar");
  if (Target.isARM())
    Flags.emplace_back(M.count("__ARM_FEATURE_UNALIGNED")
                           ? "-munaligned-access"
                           : "-mno-unaligned-access");
  // Clang lacks some of GCC's tunings. The default stands for all the slow
  // ones.
  if (Target.isRISCV() && hasFastMisalignedAccess(Gcc))
    Flags.emplace_back("-mno-strict-align");
  else if (Target.isRISCV() && findFlag(Gcc.MachineFlags, "-mno-strict-align"))
    Flags.emplace_back("-mtune=rocket");

  // The year of the standard. A draft has an earlier one, or 2000 for C23.
  bool IsCxx = Language == "c++";
  StringRef Year = macro(M, IsCxx ? "__cplusplus" : "__STDC_VERSION__");
  if (Year.size() >= 4)
    Flags.push_back(((IsCxx ? "-std=gnu++" : "-std=gnu") +
                     (Year.starts_with("1997") ? "98" : Year.substr(2, 2)))
                        .str());
  // glibc asks more of a newer GCC than Clang has.
  if (!Target.isOSLinux())
    Flags.push_back(("-fgnuc-version=" + macro(M, "__GNUC__") + "." +
                     macro(M, "__GNUC_MINOR__") + "." +
                     macro(M, "__GNUC_PATCHLEVEL__"))
                        .str());
  return Flags;
}

/// The flags that may mean something to Clang, each of them one word.
static Words candidatesOf(const GccFacts &Gcc, const llvm::Triple &Target,
                          ArrayRef<Flag> Flags) {
  // Clang unrolls from -O2 on, and GCC only on request.
  Words Candidates = {"-fno-unroll-loops"};
  for (const Flag &F : Flags)
    if (F.Is != Flag::Unknown && F.Spelling.size() == 1 &&
        startsWithAny(F.Name, {"-f", "-O", "-std=", "-ansi", "-trigraphs",
                               "-pthread", "-undef"}))
      Candidates.push_back(F.Spelling[0]);
  // It makes a member of an unnamed struct that Clang would otherwise ignore.
  if (findFlag(Flags, "-fplan9-extensions"))
    Candidates.emplace_back("-fms-extensions");
  // The query's defaults have settled unaligned access on Arm. On AArch64,
  // GCC's -mabi gives the sizes of types, and Clang's a calling convention.
  for (const Flag &F : Gcc.MachineFlags)
    if (F.Is != Flag::Unknown && F.Spelling[0] != "-mfpu=auto" &&
        !(Target.isAArch64() && F.Name == "-mabi=") &&
        !llvm::is_contained({"-mcpu=", "-march=", "-mmcu=", "-mtune=",
                             "-munaligned-access", "-mno-unaligned-access"},
                            F.Name))
      Candidates.push_back(F.Spelling[0]);
  return Candidates;
}

/// Extends \p Accepted by a spelling of the core and by each of \p Candidates
/// that Clang takes, and returns its macros under the result.
static Expected<Macros> negotiate(Words &Accepted, ArrayRef<Words> Cores,
                                  const Words &Candidates, StringRef Language) {
  std::optional<Macros> Latest;
  std::string Objection;
  auto Offer = [&](std::initializer_list<Words> Additions) {
    Words Trial = Accepted;
    for (const Words &More : Additions)
      llvm::append_range(Trial, More);
    Expected<Macros> Answer = askClang(Trial, Language);
    if (!Answer) {
      Objection = toString(Answer.takeError());
      return false;
    }
    Latest = std::move(*Answer);
    Accepted = std::move(Trial);
    return true;
  };
  if (Offer({Cores.front(), Candidates}))
    return std::move(*Latest);
  // The ABI may rule out the architecture that is in force without it.
  Words Abi;
  llvm::copy_if(Candidates, std::back_inserter(Abi),
                [](StringRef Word) { return Word.starts_with("-mabi="); });
  if (llvm::none_of(Cores,
                    [&](const Words &Core) { return Offer({Core, Abi}); }))
    return makeError("Clang cannot compile for GCC's target: " + Objection);
  for (const std::string &Candidate : Candidates)
    if (!llvm::is_contained(Abi, Candidate))
      Offer({{Candidate}});
  return std::move(*Latest);
}

Expected<ClangTarget> matchTarget(const GccFacts &Gcc, ArrayRef<Flag> Flags,
                                  StringRef Language) {
  Expected<llvm::Triple> Target = targetOf(Gcc);
  if (!Target)
    return Target.takeError();
  Words Candidates = defaultsOf(Gcc, *Target, Language);
  llvm::append_range(Candidates, candidatesOf(Gcc, *Target, Flags));
  Words Accepted = {"--target=" + Target->str()};
  Expected<Macros> Predefined =
      negotiate(Accepted, coreSpellings(Gcc, *Target), Candidates, Language);
  if (!Predefined)
    return Predefined.takeError();
  return ClangTarget{std::move(Accepted), std::move(*Predefined)};
}

} // namespace clang::embedded_align::tool
