// Asks the back end what becomes of a module's accesses.

#include "plugin/pass/Build.h"
#include "plugin/pass/Tracer.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::embedded_align {

static MachineAccess unsupported(const Triple &Target) {
  return MachineAccess::unknown(
      ("accesses cannot be traced on " + Target.getArchName()).str());
}

Expected<Build> build(const Snapshot &Source, const TargetMachine &TM,
                      ArrayRef<size_t> ToAlign) {
  std::unique_ptr<Backend> Run;
  if (Error Failure = Backend::create(Source).moveInto(Run))
    return Failure;
  std::vector<IrAccess> Accesses = findAccesses(Run->module());
  for (size_t Index : ToAlign)
    alignNaturally(Accesses[Index]);

  std::optional<Tracer> Trace;
  if (Tracer::supports(TM.getTargetTriple()))
    Trace.emplace(Run->module(), Accesses);
  Expected<EmittedObject> Object = Run->emit(TM, Trace ? &*Trace : nullptr);
  if (!Object)
    return Object.takeError();
  return Build{
      Trace ? Trace->lowerings()
            : std::vector(Accesses.size(), unsupported(TM.getTargetTriple())),
      std::move(*Object)};
}

/// Whether compiling \p F may change how other functions reach a global:
/// CodeGenPrepare aligns one that is handed to a memory intrinsic.
static bool mayAlignGlobal(const Function &F) {
  const DataLayout &DL = F.getDataLayout();
  auto IsLooseGlobal = [&](const Value *Argument) {
    const auto *Global =
        dyn_cast<GlobalVariable>(Argument->stripInBoundsConstantOffsets());
    return Global && Global->canIncreaseAlignment() &&
           Global->getPointerAlignment(DL) < DL.getPointerABIAlignment(0);
  };
  return any_of(instructions(F), [&](const Instruction &I) {
    const auto *Intrinsic = dyn_cast<MemIntrinsic>(&I);
    return Intrinsic && any_of(Intrinsic->args(), IsLooseGlobal);
  });
}

Expected<std::vector<MachineAccess>> trace(const Module &M,
                                           const TargetMachine &TM) {
  if (!Tracer::supports(TM.getTargetTriple()))
    return createStringError(unsupported(TM.getTargetTriple()).Detail);
  std::unique_ptr<Backend> Run;
  if (Error Failure = Backend::create(Snapshot(M)).moveInto(Run))
    return Failure;
  Tracer Trace(Run->module(), findAccesses(Run->module()));
  auto Wanted = [&](const Function &F) {
    return Trace.traces(F) || mayAlignGlobal(F);
  };
  if (Error Failure = Run->lower(TM, Wanted, Trace))
    return Failure;
  return Trace.lowerings();
}

} // namespace llvm::embedded_align
