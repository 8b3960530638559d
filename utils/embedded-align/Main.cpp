// The embedded-align command, which audits whole firmware projects.

#include "utils/embedded-align/subcommands/Subcommands.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/TargetSelect.h"
#include <csignal>
#include <cstdlib>

using namespace clang::embedded_align::tool;

int main(int argc, const char **argv) {
  llvm::InitLLVM Process(argc, argv);
  llvm::setBugReportMsg("embedded-align crashed; please report it.\n");
  // A write past the limit on file size then fails like one to a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  catchFatalErrors();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  llvm::InitializeAllDisassemblers();

  llvm::Expected<Options> Given = parseCommandLine(llvm::ArrayRef(argv, argc));
  llvm::Expected<ExitStatus> Status =
      Given ? runSubcommand(*Given) : Given.takeError();
  ExitStatus Code = Status ? *Status : Incomplete;
  if (!Status)
    tell("error: " + toString(Status.takeError()));
  // All output has been flushed, and destroying LLVM would only cost time.
  std::_Exit(Code);
}
