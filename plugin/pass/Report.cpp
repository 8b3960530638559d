// Compiles a module as it is and naturally aligned, and compares the two.

#include "plugin/pass/Report.h"
#include "plugin/pass/Access.h"
#include "plugin/pass/Backend.h"
#include "plugin/pass/Tracer.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Mangler.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm::embedded_align {
namespace {

/// What came of one run of the back end.
struct Build {
  /// One for each access of the module.
  std::vector<Lowering> Lowerings;
  StringMap<uint64_t> Sizes = {};
};

} // namespace

static Lowering unsupported(const Triple &Target) {
  return Lowering::unknown(
      ("accesses cannot be traced on " + Target.getArchName()).str());
}

/// Compiles the whole module, with the accesses at \p ToAlign made natural.
static Expected<Build> build(const Snapshot &Source, const TargetMachine &TM,
                             ArrayRef<size_t> ToAlign) {
  std::unique_ptr<Backend> Run;
  if (Error Failure = Backend::create(Source).moveInto(Run))
    return Failure;
  std::vector<Access> Accesses = findAccesses(Run->module());
  for (size_t Index : ToAlign)
    alignNaturally(Accesses[Index]);

  std::optional<Tracer> Trace;
  if (Tracer::supports(TM.getTargetTriple()))
    Trace.emplace(Run->module(), Accesses);
  Expected<SymbolSizes> Sizes = Run->emit(TM, Trace ? &*Trace : nullptr);
  if (!Sizes)
    return Sizes.takeError();
  return Build{
      Trace ? Trace->lowerings()
            : std::vector(Accesses.size(), unsupported(TM.getTargetTriple())),
      std::move(Sizes->Functions)};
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

/// Compiles only the functions that bear on how the accesses are lowered.
static Expected<std::vector<Lowering>> trace(const Module &M,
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
static ModuleReport groupByFunction(ArrayRef<Access> Accesses,
                                    ArrayRef<Lowering> Lowerings) {
  ModuleReport Report;
  Mangler Names;
  for (auto [A, Lowered] : zip_equal(Accesses, Lowerings)) {
    const Function *F = A.Inst->getFunction();
    if (Report.Functions.empty() || Report.Functions.back().Fn != F) {
      SmallString<64> Symbol;
      Names.getNameWithPrefix(Symbol, F, /*CannotUsePrivateLabel=*/false);
      Report.Functions.push_back({F, std::string(Symbol), positionOf(*F)});
    }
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

static ModuleReport reportUnmeasured(ArrayRef<Access> Accesses,
                                     ArrayRef<Lowering> Lowerings,
                                     StringRef Why) {
  ModuleReport Report = groupByFunction(Accesses, Lowerings);
  dropUnaffected(Report);
  for (FunctionReport &F : Report.Functions)
    F.WhyUnmeasured = Why;
  return Report;
}

ModuleReport reportUnknown(const Module &M, StringRef Reason) {
  std::vector<Access> Accesses = findAccesses(M);
  return reportUnmeasured(
      Accesses, std::vector(Accesses.size(), Lowering::unknown(Reason.str())),
      Reason);
}

ModuleReport findSplits(const Module &M, const TargetMachine &TM,
                        StringRef WhyUnmeasured) {
  std::vector<Access> Accesses = findAccesses(M);
  if (Accesses.empty())
    return {};
  Expected<std::vector<Lowering>> Lowerings = trace(M, TM);
  if (!Lowerings)
    return reportUnknown(M, toString(Lowerings.takeError()));
  return reportUnmeasured(Accesses, *Lowerings, WhyUnmeasured);
}

/// An under-aligned value can cost bytes even if it is not split, as when a
/// float has to pass through a core register. The same cannot be said of an
/// intrinsic, whose bytes may well have no type that wants more alignment.
static std::vector<size_t> selectToAlign(ArrayRef<Access> Accesses,
                                         const Build &AsItIs) {
  std::vector<size_t> Selected;
  for (auto [Index, A, Lowered] : enumerate(Accesses, AsItIs.Lowerings))
    if (A.isUnderAligned() && !(A.Shape.isIntrinsic() && Lowered.isWhole()))
      Selected.push_back(Index);
  return Selected;
}

static DenseMap<const Function *, int64_t>
countExtraAccesses(ArrayRef<Access> Accesses, const Build &AsItIs,
                   const Build &Aligned) {
  DenseMap<const Function *, int64_t> Extra;
  for (auto [A, Actual, Ideal] :
       zip_equal(Accesses, AsItIs.Lowerings, Aligned.Lowerings))
    if (Actual.Is == Lowering::Inline && Ideal.Is == Lowering::Inline)
      Extra[A.Inst->getFunction()] +=
          static_cast<int64_t>(Actual.pieces().size() - Ideal.pieces().size());
  return Extra;
}

static ModuleReport compare(ArrayRef<Access> Accesses, const Build &AsItIs,
                            const Build &Aligned) {
  ModuleReport Report = groupByFunction(Accesses, AsItIs.Lowerings);
  auto Extra = countExtraAccesses(Accesses, AsItIs, Aligned);
  for (FunctionReport &F : Report.Functions) {
    if (AsItIs.Sizes.contains(F.Symbol))
      F.Measured = {AsItIs.Sizes.lookup(F.Symbol),
                    Aligned.Sizes.lookup(F.Symbol), Extra.lookup(F.Fn)};
    else
      F.WhyUnmeasured = "the function has no symbol in the object file";
  }
  dropUnaffected(Report);
  return Report;
}

ModuleReport measureModule(const Module &M, const TargetMachine &TM) {
  std::vector<Access> Accesses = findAccesses(M);
  if (Accesses.empty())
    return {};
  Snapshot Source(M);
  Expected<Build> AsItIs = build(Source, TM, /*ToAlign=*/{});
  if (!AsItIs)
    return findSplits(M, TM, toString(AsItIs.takeError()));
  std::vector<size_t> ToAlign = selectToAlign(Accesses, *AsItIs);
  if (ToAlign.empty())
    return compare(Accesses, *AsItIs, *AsItIs);
  Expected<Build> Aligned = build(Source, TM, ToAlign);
  if (!Aligned)
    return reportUnmeasured(Accesses, AsItIs->Lowerings,
                            "with natural alignment, " +
                                toString(Aligned.takeError()));
  return compare(Accesses, *AsItIs, *Aligned);
}

Expected<SymbolSizes> emittedSizes(const Module &M, const TargetMachine &TM) {
  std::unique_ptr<Backend> Run;
  if (Error Failure = Backend::create(Snapshot(M)).moveInto(Run))
    return Failure;
  return Run->emit(TM, nullptr);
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
