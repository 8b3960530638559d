// Runs jobs on several threads, and outlives a job that crashes.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_WORKERS_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_WORKERS_H

#include "utils/embedded-align/support/Errors.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace clang::embedded_align::tool {

/// Makes a fault, a stack overflow or a fatal error of LLVM end only the job
/// that caused it. Call it once, before any thread starts.
void enableCrashRecovery();

/// Runs \p Job, and turns its crash into an error. What the job had allocated
/// is then leaked, so it should own little and hold no lock.
Error runGuarded(llvm::function_ref<Error()> Job);

class Workers {
public:
  /// With no \p Threads, there is one for each core.
  explicit Workers(unsigned Threads);

  /// Calls \p Job with each number below \p Count, starting them in order.
  /// A terminal shows \p Activity and the number done.
  void run(StringRef Activity, size_t Count,
           llvm::function_ref<void(size_t)> Job) const;

private:
  unsigned Threads;
};

} // namespace clang::embedded_align::tool

#endif
