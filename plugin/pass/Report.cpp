// Compiles a module as it is and naturally aligned, and compares the two.

#include "plugin/pass/Report.h"
#include "plugin/pass/Build.h"
#include "plugin/pass/IrAccess.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

namespace llvm::embedded_align {

static SourcePosition positionOf(const Instruction &I) {
  const DILocation *Location = I.getDebugLoc();
  if (!Location)
    return {};
  return {Location->getFilename().str(), Location->getDirectory().str(),
          Location->getLine(), Location->getColumn()};
}

static SourcePosition positionOf(const Function &F) {
  const DISubprogram *Program = F.getSubprogram();
  if (!Program)
    return {F.getParent()->getSourceFileName(), {}};
  return {Program->getFilename().str(), Program->getDirectory().str(),
          Program->getLine()};
}

/// Makes an entry for each function that has one of \p Accesses.
static ModuleReport groupByFunction(ArrayRef<IrAccess> Accesses,
                                    ArrayRef<MachineAccess> Lowerings) {
  ModuleReport Report;
  for (auto [A, Lowered] : zip_equal(Accesses, Lowerings)) {
    const Function *F = A.Inst->getFunction();
    if (Report.Functions.empty() || Report.Functions.back().Fn != F)
      Report.Functions.push_back({F, symbolOf(*F), positionOf(*F)});
    if (!Lowered.isWhole())
      Report.Functions.back().Accesses.push_back(
          {A.Inst, positionOf(*A.Inst), A.Shape, Lowered});
  }
  return Report;
}

static void dropUnaffected(ModuleReport &Report) {
  erase_if(Report.Functions, [](const FunctionReport &F) {
    return F.Accesses.empty() && (!F.Measured || F.Measured->delta() == 0);
  });
}

static ModuleReport reportUnmeasured(ArrayRef<IrAccess> Accesses,
                                     ArrayRef<MachineAccess> Lowerings,
                                     StringRef Why) {
  ModuleReport Report = groupByFunction(Accesses, Lowerings);
  dropUnaffected(Report);
  for (FunctionReport &F : Report.Functions)
    F.WhyUnmeasured = Why;
  return Report;
}

ModuleReport reportUnknown(const Module &M, StringRef Reason) {
  std::vector<IrAccess> Accesses = findAccesses(M);
  return reportUnmeasured(
      Accesses,
      std::vector(Accesses.size(), MachineAccess::unknown(Reason.str())),
      Reason);
}

ModuleReport findSplits(const Module &M, const TargetMachine &TM,
                        StringRef WhyUnmeasured) {
  std::vector<IrAccess> Accesses = findAccesses(M);
  if (Accesses.empty())
    return {};
  std::vector<MachineAccess> Lowerings;
  if (Error Failure = trace(M, TM).moveInto(Lowerings))
    Lowerings.assign(Accesses.size(),
                     MachineAccess::unknown(toString(std::move(Failure))));
  return reportUnmeasured(Accesses, Lowerings, WhyUnmeasured);
}

/// An under-aligned value can cost bytes even if it is not split, as when a
/// float has to pass through a core register. The same cannot be said of an
/// intrinsic, whose bytes may well have no type that wants more alignment.
static std::vector<size_t> selectToAlign(ArrayRef<IrAccess> Accesses,
                                         const Build &AsItIs) {
  std::vector<size_t> Selected;
  for (auto [Index, A, Lowered] : enumerate(Accesses, AsItIs.Lowerings))
    if (A.isUnderAligned() && !(A.Shape.isIntrinsic() && Lowered.isWhole()))
      Selected.push_back(Index);
  return Selected;
}

static DenseMap<const Function *, int64_t>
countExtraAccesses(ArrayRef<IrAccess> Accesses, const Build &AsItIs,
                   const Build &Aligned) {
  DenseMap<const Function *, int64_t> Extra;
  for (auto [A, Actual, Ideal] :
       zip_equal(Accesses, AsItIs.Lowerings, Aligned.Lowerings))
    if (Actual.Is == MachineAccess::Inline && Ideal.Is == MachineAccess::Inline)
      Extra[A.Inst->getFunction()] +=
          static_cast<int64_t>(Actual.pieces().size() - Ideal.pieces().size());
  return Extra;
}

static ModuleReport compare(ArrayRef<IrAccess> Accesses, const Build &AsItIs,
                            const Build &Aligned) {
  ModuleReport Report = groupByFunction(Accesses, AsItIs.Lowerings);
  auto Extra = countExtraAccesses(Accesses, AsItIs, Aligned);
  for (FunctionReport &F : Report.Functions) {
    if (F.Fn->hasName() && AsItIs.Object.Functions.contains(F.Symbol))
      F.Measured = {AsItIs.Object.Functions.lookup(F.Symbol),
                    Aligned.Object.Functions.lookup(F.Symbol),
                    Extra.lookup(F.Fn)};
    else
      F.WhyUnmeasured = "the function has no symbol in the object file";
  }
  dropUnaffected(Report);
  return Report;
}

/// Builds \p Source naturally aligned, if that can differ from \p AsItIs.
static ModuleReport reportCosts(const Snapshot &Source, const TargetMachine &TM,
                                ArrayRef<IrAccess> Accesses,
                                const Build &AsItIs) {
  std::vector<size_t> ToAlign = selectToAlign(Accesses, AsItIs);
  if (ToAlign.empty())
    return compare(Accesses, AsItIs, AsItIs);
  Expected<Build> Aligned = build(Source, TM, ToAlign);
  if (!Aligned)
    return reportUnmeasured(Accesses, AsItIs.Lowerings,
                            "with natural alignment, " +
                                toString(Aligned.takeError()));
  return compare(Accesses, AsItIs, *Aligned);
}

Expected<CompiledModule> compileModule(const Module &M, const TargetMachine &TM,
                                       bool WithCosts) {
  Snapshot Source(M);
  Expected<Build> AsItIs = build(Source, TM);
  if (!AsItIs)
    return AsItIs.takeError();
  std::vector<IrAccess> Accesses = findAccesses(M);
  ModuleReport Report = WithCosts
                            ? reportCosts(Source, TM, Accesses, *AsItIs)
                            : reportUnmeasured(Accesses, AsItIs->Lowerings, {});
  return CompiledModule{std::move(AsItIs->Object), std::move(Report)};
}

ModuleReport measureModule(const Module &M, const TargetMachine &TM) {
  if (findAccesses(M).empty())
    return {};
  Expected<CompiledModule> Compiled = compileModule(M, TM, /*WithCosts=*/true);
  if (!Compiled)
    return findSplits(M, TM, toString(Compiled.takeError()));
  return std::move(Compiled->Report);
}

Cost ModuleReport::total() const {
  Cost Total;
  for (const FunctionReport &F : Functions) {
    if (!F.Measured)
      continue;
    Total.Size += F.Measured->Size;
    Total.AlignedSize += F.Measured->AlignedSize;
    Total.ExtraAccesses += F.Measured->ExtraAccesses;
  }
  return Total;
}

} // namespace llvm::embedded_align
