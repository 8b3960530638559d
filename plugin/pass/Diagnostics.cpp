// Turns a report into optimisation remarks and budget errors.

#include "plugin/pass/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/Remarks/RemarkStreamer.h"

namespace llvm::embedded_align {

using AccessRemark = OptimizationRemarkAnalysis;
using Field = DiagnosticInfoOptimizationBase::Argument;

constexpr const char *PassName = "embedded-align";

bool wantsRemarks(const Module &M) {
  LLVMContext &Context = M.getContext();
  remarks::RemarkStreamer *Record = Context.getMainRemarkStreamer();
  return (Record && Record->matchesFilter(PassName)) ||
         Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(PassName);
}

static StringRef remarkName(const MachineAccess &Lowered) {
  switch (Lowered.Is) {
  case MachineAccess::Inline:
    return "SplitAccess";
  case MachineAccess::Call:
    return "LibraryCall";
  case MachineAccess::Unknown:
    return "UnknownLowering";
  }
  llvm_unreachable("unknown form of lowering");
}

/// Writes, for example, "2 stores (2+2 bytes)".
static void addPieces(AccessRemark &R, StringRef Noun,
                      ArrayRef<unsigned> Widths) {
  std::string List;
  raw_string_ostream OS(List);
  interleave(Widths, OS, "+");
  R << Field((Noun + "s").str(), Widths.size())
    << (" " + Noun.lower() + (Widths.size() == 1 ? " (" : "s ("))
    << Field((Noun + "Widths").str(), List) << " bytes)";
}

static void addLowering(AccessRemark &R, const MachineAccess &Lowered) {
  if (Lowered.Is == MachineAccess::Unknown) {
    R << " may be split";
    return;
  }
  if (Lowered.Is == MachineAccess::Call) {
    R << " becomes a call";
    if (!Lowered.Detail.empty())
      R << " to '" << Field("Callee", Lowered.Detail) << "'";
    return;
  }
  R << " is split into ";
  if (!Lowered.Loads.empty())
    addPieces(R, "Load", Lowered.Loads);
  if (!Lowered.Loads.empty() && !Lowered.Stores.empty())
    R << " and ";
  if (!Lowered.Stores.empty())
    addPieces(R, "Store", Lowered.Stores);
}

static void remarkOnAccess(const AccessReport &A, StringRef CPU) {
  AccessRemark R(PassName, remarkName(A.Lowered), A.Inst);
  R << Field("Kind", describe(A.Shape)) << " of "
    << Field("Width", A.Shape.Width) << " bytes with alignment "
    << Field("Align", A.Shape.Alignment.value());
  addLowering(R, A.Lowered);
  if (!CPU.empty())
    R << " on " << Field("CPU", CPU);
  if (A.Lowered.Is == MachineAccess::Unknown)
    R << "; cannot tell, because " << Field("Reason", A.Lowered.Detail);
  A.Inst->getContext().diagnose(R);
}

static void addCost(AccessRemark &R, const Cost &C) {
  R << Field("Size", C.Size) << " bytes, "
    << Field("AlignedSize", C.AlignedSize)
    << " when naturally aligned; delta: " << Field("Delta", C.delta())
    << ", extra memory accesses: " << Field("ExtraAccesses", C.ExtraAccesses);
}

static void remarkOnFunction(const FunctionReport &F) {
  AccessRemark R(PassName, F.Measured ? "FunctionSize" : "SizeNotMeasured",
                 F.Fn);
  R << "'" << Field("Symbol", F.Symbol) << "' is ";
  if (F.Measured)
    addCost(R, *F.Measured);
  else
    R << "not measured, because " << Field("Reason", F.WhyUnmeasured);
  F.Fn->getContext().diagnose(R);
}

static void remarkOnModule(const ModuleReport &Report) {
  size_t Count = count_if(Report.Functions, [](const FunctionReport &F) {
    return F.Measured.has_value();
  });
  if (Count == 0)
    return;
  // Every remark belongs to a function.
  const Function *Last = Report.Functions.back().Fn;
  AccessRemark R(PassName, "ModuleSize", Last);
  R << "total for " << Field("Functions", Count)
    << (Count == 1 ? " function: " : " functions: ");
  addCost(R, Report.total());
  Last->getContext().diagnose(R);
}

void emitRemarks(const ModuleReport &Report) {
  for (const FunctionReport &F : Report.Functions) {
    StringRef CPU = F.Fn->getFnAttribute("target-cpu").getValueAsString();
    for (const AccessReport &A : F.Accesses)
      remarkOnAccess(A, CPU);
    remarkOnFunction(F);
  }
  remarkOnModule(Report);
}

void enforceBudget(const ModuleReport &Report, uint64_t Budget,
                   DiagnosticSeverity IfUnmeasured) {
  for (const FunctionReport &F : Report.Functions) {
    LLVMContext &Context = F.Fn->getContext();
    if (!F.Measured)
      Context.diagnose(DiagnosticInfoUnsupported(
          *F.Fn,
          "cannot hold '" + F.Symbol +
              "' to the embedded-align budget, because " + F.WhyUnmeasured,
          F.Fn->getSubprogram(), IfUnmeasured));
    else if (F.Measured->Size > SaturatingAdd(F.Measured->AlignedSize, Budget))
      Context.diagnose(DiagnosticInfoResourceLimit(
          *F.Fn, "code size lost to under-alignment", F.Measured->delta(),
          Budget, DS_Error));
  }
}

} // namespace llvm::embedded_align
