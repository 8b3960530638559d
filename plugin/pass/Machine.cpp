// Gets hold of the target machine that a compiler has set up, and copies it.

#include "plugin/pass/Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/SubtargetFeature.h"

namespace llvm::embedded_align {

/// \p Features without those that turn off what nothing turns on. Clang names
/// dozens for ARM. LLVM walks every chain of implications from each, up to five
/// times in a run, which takes as long as compiling a small file.
static std::string effectiveFeatures(const TargetMachine &TM, StringRef CPU,
                                     StringRef Features) {
  // Elsewhere a subtarget may start from other features than the MC layer does.
  const Triple &Target = TM.getTargetTriple();
  if (!(Target.isARM() || Target.isThumb()) || CPU.empty())
    return Features.str();

  std::vector<std::string> Flags = SubtargetFeatures(Features).getFeatures();
  std::unique_ptr<MCSubtargetInfo> WithAllEnabled(
      TM.getTarget().createMCSubtargetInfo(
          tripleArgument(TM), CPU,
          join(make_filter_range(Flags, SubtargetFeatures::isEnabled), ",")));
  StringSet<> EverOn;
  for (const auto &Feature : WithAllEnabled->getEnabledProcessorFeatures())
    EverOn.insert(Feature.Key);
  erase_if(Flags, [&](StringRef Flag) {
    return !EverOn.contains(SubtargetFeatures::StripFlag(Flag));
  });
  return join(Flags, ",");
}

std::unique_ptr<TargetMachine> copyMachine(const TargetMachine &TM) {
  TargetOptions Options = TM.Options;
  Options.StackUsageOutput.clear();
  StringRef CPU = TM.getTargetCPU();
  return std::unique_ptr<TargetMachine>(TM.getTarget().createTargetMachine(
      tripleArgument(TM), CPU,
      effectiveFeatures(TM, CPU, TM.getTargetFeatureString()), Options,
      TM.getRelocationModel(), TM.getCodeModel(), TM.getOptLevel()));
}

void dropIdleFeatures(Module &M, const TargetMachine &TM) {
  DenseMap<std::pair<void *, void *>, std::string> Effective;
  for (Function &F : M) {
    Attribute CPU = F.getFnAttribute("target-cpu");
    Attribute Features = F.getFnAttribute("target-features");
    if (!CPU.isValid() || !Features.isValid())
      continue;
    auto [Entry, IsNew] =
        Effective.try_emplace({CPU.getRawPointer(), Features.getRawPointer()});
    if (IsNew)
      Entry->second = effectiveFeatures(TM, CPU.getValueAsString(),
                                        Features.getValueAsString());
    F.addFnAttr("target-features", Entry->second);
  }
}

} // namespace llvm::embedded_align
