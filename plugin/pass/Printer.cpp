// The text of print<embedded-align-size>.

#include "plugin/pass/Printer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::embedded_align {

static void printCost(raw_ostream &OS, const Cost &C) {
  OS << "size=" << C.Size << " aligned-size=" << C.AlignedSize
     << " delta=" << C.delta() << " extra-accesses=" << C.ExtraAccesses;
}

static void printWidths(raw_ostream &OS, StringRef Key,
                        ArrayRef<unsigned> Widths) {
  if (Widths.empty())
    return;
  OS << ' ' << Key << '=';
  interleave(Widths, OS, ",");
}

static void printAccess(raw_ostream &OS, const AccessReport &A) {
  OS << "  ";
  if (A.Where.Line)
    OS << A.Where.File << ':' << A.Where.Line << ':' << A.Where.Column << ": ";
  OS << describe(A.Shape) << " width=" << A.Shape.Width
     << " align=" << A.Shape.Alignment.value();
  switch (A.Lowered.Is) {
  case MachineAccess::Inline:
    printWidths(OS, "loads", A.Lowered.Loads);
    printWidths(OS, "stores", A.Lowered.Stores);
    break;
  case MachineAccess::Call:
    OS << " call=" << (A.Lowered.Detail.empty() ? "?" : A.Lowered.Detail);
    break;
  case MachineAccess::Unknown:
    OS << " unknown: " << A.Lowered.Detail;
    break;
  }
  OS << '\n';
}

void printReport(raw_ostream &OS, const ModuleReport &Report) {
  size_t Accesses = 0;
  size_t Unmeasured = 0;
  for (const FunctionReport &F : Report.Functions) {
    OS << "function ";
    printEscapedString(F.Symbol, OS);
    OS << ": ";
    if (F.Measured)
      printCost(OS, *F.Measured);
    else
      OS << "not measured: " << F.WhyUnmeasured;
    OS << '\n';
    for (const AccessReport &A : F.Accesses)
      printAccess(OS, A);
    Accesses += F.Accesses.size();
    Unmeasured += !F.Measured;
  }
  OS << "total: functions=" << Report.Functions.size()
     << " accesses=" << Accesses << " unmeasured=" << Unmeasured << ' ';
  printCost(OS, Report.total());
  OS << '\n';
}

} // namespace llvm::embedded_align
