// Recovers from a module the target machine that it was compiled for.

#include "plugin/pass/InferTarget.h"
#include "plugin/pass/LLVMVersion.h"
#include "llvm/MC/TargetRegistry.h"

namespace llvm::embedded_align {

/// The value that most functions give \p Attribute. The others have a `target`
/// attribute in the source, which does not speak for the file.
static StringRef usualValue(const Module &M, StringRef Attribute,
                            StringRef Default) {
  StringMap<unsigned> Votes;
  StringRef Usual = Default;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    // Such a function is compiled with the machine's own value.
    if (!F.hasFnAttribute(Attribute))
      return Default;
    StringRef Value = F.getFnAttribute(Attribute).getValueAsString();
    if (++Votes[Value] > Votes.lookup(Usual))
      Usual = Value;
  }
  return Usual;
}

static CodeGenOptLevel inferLevel(const Module &M, CodeGenOptLevel Requested) {
  if (Requested != CodeGenOptLevel::None)
    return Requested;
  // At -O0 Clang marks each function that may be marked `optnone`.
  auto IsOptimised = [](const Function &F) {
    return !F.isDeclaration() && !F.hasOptNone() &&
           !F.hasFnAttribute(Attribute::AlwaysInline);
  };
  auto IsUnoptimised = [](const Function &F) { return F.hasOptNone(); };
  // Its own helpers, such as static initialisers, are local and never marked.
  bool IsO0 = any_of(M, IsUnoptimised) && none_of(M, [&](const Function &F) {
                return IsOptimised(F) && !F.hasLocalLinkage();
              });
  return IsO0 ? CodeGenOptLevel::None : CodeGenOptLevel::Default;
}

std::unique_ptr<TargetMachine> inferMachine(const Module &M,
                                            const TargetMachine &Host) {
  TargetOptions Options = Host.Options;
  if (auto *ABI = dyn_cast_or_null<MDString>(M.getModuleFlag("target-abi")))
    Options.MCOptions.ABIName = ABI->getString();
  Reloc::Model Relocation = M.getPICLevel() == PICLevel::NotPIC
                                ? Host.getRelocationModel()
                                : Reloc::PIC_;
  return std::unique_ptr<TargetMachine>(Host.getTarget().createTargetMachine(
      tripleArgument(Host), usualValue(M, "target-cpu", Host.getTargetCPU()),
      usualValue(M, "target-features", Host.getTargetFeatureString()), Options,
      Relocation, M.getCodeModel().value_or(Host.getCodeModel()),
      inferLevel(M, Host.getOptLevel())));
}

} // namespace llvm::embedded_align
