#include "utils/embedded-align/explain/FaultSite.h"
#include "utils/embedded-align/explain/FaultStatus.h"
#include "utils/embedded-align/report/Diagnostic.h"
#include "utils/embedded-align/support/Paths.h"
#include "utils/embedded-align/support/Phrases.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

/// When a plain load or store needs its alignment; empty if it always does.
static StringRef provisoFor(const llvm::Triple &Target) {
  using llvm::Triple;
  if (Target.isRISCV())
    return ", unless the core or its trap handler makes up for that";
  if (Target.isAArch64())
    return " in device memory, with the MMU off, or if SCTLR.A is set";
  if (llvm::is_contained({Triple::ARMSubArch_v6m,
                          Triple::ARMSubArch_v8m_baseline,
                          Triple::ARMSubArch_v5te, Triple::ARMSubArch_v5,
                          Triple::ARMSubArch_v4t},
                         Target.getSubArch()))
    return "";
  return Target.isArmMClass()
             ? " in device memory, or if CCR.UNALIGN_TRP is set"
             : " in device memory, with the MMU off, or if SCTLR.A is set";
}

static std::string describe(const Instruction &At, const llvm::Triple &Target) {
  std::string Text = formatv("{0:x}: '{1}' ", At.Address, At.Text);
  if (!At.Moves)
    return Text + "is no load or store";
  if (At.Moves->Alignment <= 1)
    return Text + "takes any address";
  return formatv("{0}needs an address that is a multiple of {1} on {2}{3}",
                 Text, At.Moves->Alignment, architectureName(Target),
                 At.Moves->IsAlwaysChecked ? "" : provisoFor(Target));
}

static std::string functionAt(uint64_t Address, const Image &Elf) {
  const ImageSymbol *In = Elf.at(Address, ImageSymbol::Function);
  return In ? llvm::demangle(In->Name) : "";
}

/// Writes the inlining chain at \p Address, and returns its places.
static std::vector<Place> writeFrames(uint64_t Address, StringRef Level,
                                      StringRef Lead, const Firmware &Linked,
                                      raw_ostream &OS) {
  std::vector<CodeFrame> Frames = Linked.Debug->framesAt(Address);
  if (Frames.back().Function.empty())
    Frames.back().Function = functionAt(Address, *Linked.Elf);
  std::vector<Place> Places;
  for (const CodeFrame &Next : Frames) {
    std::string Message =
        formatv("{0} '{1}'", Lead, Next.Function.empty() ? "?" : Next.Function);
    Places.push_back(placeAt(Next.File, Next.Line, Next.Column));
    if (Next.Line)
      writeDiagnostic(OS, Places.back(),
                      Level == "note: " ? raw_ostream::CYAN : raw_ostream::RED,
                      Level, Message);
    else
      OS << Level << printable(Message) << '\n';
    Level = "note: ";
    Lead = "inlined into";
  }
  return Places;
}

/// The call that \p Lr returns from. A function that has made calls of its own
/// has overwritten the register, and in a handler it holds EXC_RETURN.
static std::optional<uint64_t> callBefore(uint64_t Lr, uint64_t Pc,
                                          const Firmware &Linked) {
  const ImageSymbol *Caller = Linked.Elf->at(Lr - 1, ImageSymbol::Function);
  if (!Caller || Caller->contains(Pc))
    return std::nullopt;
  if (!Linked.Code->knowsTarget())
    return Lr - 1;
  std::vector<Instruction> Before = Linked.Code->between(Caller->Address, Lr);
  if (Before.empty() || !Before.back().IsCall)
    return std::nullopt;
  return Before.back().Address;
}

/// Whether \p Function is `memcpy` or of its kin, under any library's name.
static bool copiesMemory(StringRef Function) {
  Function = Function.ltrim('_');
  Function.consume_front("wrap_");
  Function = Function.ltrim('_');
  Function.consume_front("aeabi_");
  return llvm::any_of(
      ArrayRef<StringRef>{"memcpy", "memmove", "memset", "memclr", "memcmp"},
      [&](StringRef Name) { return Function.starts_with(Name); });
}

static Expected<std::optional<FaultStatus>>
statusOf(const Incident &Fault, const llvm::Triple &Target) {
  if (Fault.Cfsr && !isArm(Target))
    return makeError("--cfsr is a register of Cortex-M, and the image is for " +
                     architectureName(Target));
  if (Fault.Mcause && !Target.isRISCV())
    return makeError("--mcause is a register of RISC-V, and the image is for " +
                     architectureName(Target));
  if (Fault.Cfsr)
    return readCfsr(*Fault.Cfsr);
  if (Fault.Mcause)
    return readMcause(*Fault.Mcause, Target.isArch64Bit() ? 64 : 32);
  return std::nullopt;
}

static void writeAccessed(uint64_t Address, unsigned Alignment,
                          const Image &Elf, raw_ostream &OS) {
  OS << formatv("the address {0:x} is ", Address);
  if (const ImageSymbol *In = Elf.at(Address, ImageSymbol::Object))
    OS << formatv("'{0}' + {1}, and is ", printable(llvm::demangle(In->Name)),
                  Address - In->Address);
  if (uint64_t Remainder = Address % Alignment)
    OS << counted(Remainder, "byte") << " past ";
  OS << "a multiple of " << Alignment << '\n';
}

/// Whether all that is known of the fault leaves alignment as a cause.
static bool mayBeAlignment(const std::optional<FaultStatus> &Status,
                           const std::optional<Instruction> &At,
                           std::optional<uint64_t> Accessed) {
  if (Status && Status->IsAlignment != FaultStatus::Maybe)
    return Status->IsAlignment == FaultStatus::Yes;
  return !At || (At->Moves && At->Moves->Alignment > 1 &&
                 Accessed.value_or(1) % At->Moves->Alignment);
}

Expected<std::optional<Question>>
describeFault(const Incident &Fault, const Firmware &Linked, raw_ostream &OS) {
  const Image &Elf = *Linked.Elf;
  // An address of Thumb code is often printed with its lowest bit set.
  uint64_t CodeMask = isArm(Elf.triple()) ? ~uint64_t(1) : ~uint64_t(0);
  uint64_t Pc = *Fault.Pc & CodeMask;
  std::optional<FaultStatus> Status;
  if (Error Bad = statusOf(Fault, Elf.triple()).moveInto(Status))
    return Bad;
  Question Asked;
  Asked.Accessed = Fault.Address;
  if (Status) {
    for (StringRef Line : Status->Lines)
      OS << Line << '\n';
    if (!Status->IsPrecise)
      OS << "the fault is imprecise: the access was made some instructions "
            "before this one\n";
    // One that is not aligned can be a debugger's, and fit the fault.
    bool Fits = Status->IsAlignment == FaultStatus::Yes &&
                Fault.Address.value_or(0) % 4;
    if (Fault.Cfsr && Fault.Address && !Status->HasAddress && !Fits) {
      OS << "--address is not used: BFAR and MMFAR do not hold the address of "
            "this fault\n";
      Asked.Accessed.reset();
    }
  }

  std::optional<uint64_t> Call =
      Fault.Lr ? callBefore(*Fault.Lr & CodeMask, Pc, Linked) : std::nullopt;
  bool IsInImage = !Elf.codeAt(Pc).empty();
  if (!IsInImage && !Call)
    return makeError(formatv(
        "{0:x} is not in the image's code: it is in a ROM or another image, "
        "or the program has jumped astray; --lr may show the caller",
        Pc));
  std::optional<Instruction> At =
      IsInImage ? Linked.Code->at(Pc) : std::nullopt;
  if (At)
    OS << printable(describe(*At, Elf.triple())) << '\n';
  else if (!IsInImage)
    OS << formatv("{0:x}: this is not in the image's code\n", Pc);
  else if (Linked.Code->knowsTarget())
    OS << formatv("{0:x}: this is data, or no instruction that is known\n", Pc);
  else
    OS << formatv("{0:x}: instructions for {1} are not decoded, so what this "
                  "one needs is not known\n",
                  Pc, architectureName(Elf.triple()));
  if (At && At->Moves && At->Moves->Alignment > 1) {
    Asked.Moves = At->Moves;
    if (Asked.Accessed)
      writeAccessed(*Asked.Accessed, At->Moves->Alignment, Elf, OS);
  }

  std::vector<Place> Chain(1);
  if (IsInImage)
    Chain = writeFrames(Pc, "fault: ", "in", Linked, OS);
  bool IsLibrary = !Chain.front().Line || copiesMemory(functionAt(Pc, Elf));
  if (Call) {
    Asked.IsCall = IsLibrary;
    if (IsLibrary)
      Chain.clear();
    llvm::append_range(Chain,
                       writeFrames(*Call, "note: ", "called from", Linked, OS));
  } else if (Fault.Lr) {
    OS << "--lr is not used: it does not follow a call in another function\n";
  } else if (IsLibrary && !Linked.Debug->functions().empty()) {
    OS << "add --lr to trace this to its caller\n";
  }
  for (const Place &Next : Chain)
    if (Linked.Debug->hasChanged(Next.File))
      return makeError("the image was built from another version of " +
                       displayPath(Next.File));

  if (!mayBeAlignment(Status, At, Asked.Accessed)) {
    OS << "this is not an alignment fault\n";
    return std::nullopt;
  }
  if (At && !Asked.Moves)
    return makeError("this instruction cannot make an alignment fault; give "
                     "the address that the "
                     "exception has saved, and the image that was running");
  // An optimiser gives no line to an instruction that it has merged from
  // several.
  auto Lined = llvm::find_if(Chain, std::mem_fn(&Place::Line));
  if (Lined == Chain.end())
    return makeError("the image has no line for this address; build with -g, "
                     "and do not strip it");
  Asked.Where = *Lined;
  Asked.Callers.assign(Lined + 1, Chain.end());
  return Asked;
}

} // namespace clang::embedded_align::tool
