// Lets a batch of jobs outlive one that crashes.
//
// A process cannot go on after a crash: its heap may be damaged, and locks may
// be held. So the jobs, and all that follows them, run in a child, while the
// parent stays as it was. If the child dies in a job, the parent finds the jobs
// that crash, and starts another child without them.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_CRASHGUARD_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_CRASHGUARD_H

#include "utils/embedded-align/support/Errors.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace clang::embedded_align::tool {

/// Makes a fatal error of LLVM's the reason why its job crashed. Outside a job
/// it is printed, and the exit status is 2.
void catchFatalErrors();

/// Why each job failed, or nothing for one that did not.
using JobFailures = std::vector<std::optional<std::string>>;

/// Runs the jobs with the given numbers, and returns when all have ended.
using Scheduler = llvm::function_ref<void(
    ArrayRef<size_t> Jobs, llvm::function_ref<void(size_t)> RunOne)>;

/// Runs \p Job with each number below \p Count, and returns in a child of the
/// calling process, which must have one thread. A job may be run more than
/// once, so it must print and change nothing of the user's. Up to \p Processes
/// jobs are tried at a time after a crash.
JobFailures runGuarded(size_t Count, llvm::function_ref<Error(size_t)> Job,
                       Scheduler Schedule, unsigned Processes);

} // namespace clang::embedded_align::tool

#endif
