#include "utils/embedded-align/image/Decoder.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"

namespace clang::embedded_align::tool {

bool Instruction::isHousekeeping() const {
  StringRef Is = Text;
  return !Is.contains(' ') || Is.contains("push") || Is.contains("pop") ||
         Is.contains("[sp") || Is.contains("[pc") || Is.contains("(sp)") ||
         Is.contains(" sp!");
}

struct Decoder::Machine {
  /// Null if LLVM was built without the target.
  static std::unique_ptr<Machine> create(llvm::Triple Target,
                                         StringRef Features);

  void restart() {
    Reader.reset(Backend->createMCDisassembler(*Subtarget, *Context));
  }

  const llvm::Target *Backend = nullptr;
  llvm::MCTargetOptions Options;
  std::unique_ptr<llvm::MCRegisterInfo> Registers;
  std::unique_ptr<llvm::MCAsmInfo> Syntax;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  std::unique_ptr<llvm::MCInstrInfo> Opcodes;
  std::unique_ptr<llvm::MCContext> Context;
  std::unique_ptr<llvm::MCDisassembler> Reader;
  std::unique_ptr<llvm::MCInstPrinter> Printer;
};

std::unique_ptr<Decoder::Machine> Decoder::Machine::create(llvm::Triple Target,
                                                           StringRef Features) {
  std::string Problem;
  const llvm::Target *Backend =
      llvm::TargetRegistry::lookupTarget("", Target, Problem);
  if (!Backend)
    return nullptr;
  const auto &Name = tripleArgument(Target);
  auto M = std::make_unique<Machine>();
  M->Registers.reset(Backend->createMCRegInfo(Name));
  M->Syntax.reset(Backend->createMCAsmInfo(*M->Registers, Name, M->Options));
  M->Subtarget.reset(Backend->createMCSubtargetInfo(Name, "", Features));
  M->Opcodes.reset(Backend->createMCInstrInfo());
  M->Context = std::make_unique<llvm::MCContext>(
      Target, M->Syntax.get(), M->Registers.get(), M->Subtarget.get());
  M->Backend = Backend;
  M->restart();
  M->Printer.reset(Backend->createMCInstPrinter(Target, 0, *M->Syntax,
                                                *M->Opcodes, *M->Registers));
  return M->Reader && M->Printer ? std::move(M) : nullptr;
}

Decoder::Decoder(const Image &Elf) : Elf(Elf) {
  const llvm::Triple &Target = Elf.triple();
  std::string Features = Elf.features().getString();
  if (Target.isAArch64()) {
    Main = Machine::create(Target, "+all");
  } else if (Target.isRISCV()) {
    // An image need not list its extensions.
    Main = Machine::create(Target, Features + ",+m,+a,+f");
  } else if (isArm(Target)) {
    Thumb = Machine::create(Target, Features + ",+thumb-mode");
    Main = Machine::create(
        Target, Features + (Target.isArmMClass() ? "" : ",-thumb-mode"));
  }
}

Decoder::~Decoder() = default;

bool Decoder::knowsTarget() const { return Main != nullptr; }

std::optional<Instruction> Decoder::decode(uint64_t Address) const {
  char Contents = Elf.contentsAt(Address);
  const Machine *M = Contents == 't' ? Thumb.get() : Main.get();
  llvm::MCInst Raw;
  uint64_t Size = 0;
  if (!M || Contents == 'd' ||
      M->Reader->getInstruction(Raw, Size, Elf.codeAt(Address), Address,
                                llvm::nulls()) == llvm::MCDisassembler::Fail)
    return std::nullopt;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  M->Printer->printInst(&Raw, Address, "", *M->Subtarget, OS);
  Text = StringRef(Text).trim().str();
  std::replace(Text.begin(), Text.end(), '\t', ' ');
  // RISC-V has one opcode for a call and a jump.
  bool IsCall = M->Opcodes->get(Raw.getOpcode()).isCall() ||
                StringRef(Text).starts_with("jal");
  return Instruction{
      Address, Size, Text,
      Thumb ? armTransfer(M->Opcodes->getName(Raw.getOpcode()), Text)
      : Elf.triple().isRISCV() ? riscvTransfer(Text)
                               : aarch64Transfer(Text),
      IsCall};
}

std::optional<Instruction> Decoder::at(uint64_t Address) const {
  std::vector<Instruction> One = between(Address, Address + 1);
  return One.empty() ? std::nullopt : std::optional(One.front());
}

std::vector<Instruction> Decoder::between(uint64_t Begin, uint64_t End) const {
  // The conditions of an `it` must not reach code that does not follow it.
  if (Thumb)
    Thumb->restart();
  std::vector<Instruction> All;
  while (Begin < End && !Elf.codeAt(Begin).empty()) {
    std::optional<Instruction> Next = decode(Begin);
    Begin += Next ? Next->Size : Elf.triple().isAArch64() ? 4 : 2;
    if (Next)
      All.push_back(std::move(*Next));
  }
  return All;
}

} // namespace clang::embedded_align::tool
