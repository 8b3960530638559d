// Runs jobs on several threads, and outlives a job that crashes.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_WORKERS_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_WORKERS_H

#include "utils/embedded-align/support/CrashGuard.h"

namespace clang::embedded_align::tool {

class Workers {
public:
  /// With no \p Threads, there is one for each core.
  explicit Workers(unsigned Threads);

  /// Calls \p Job with each number below \p Count, starting them in order, on
  /// the terms of runGuarded. A terminal shows \p Activity and the number done.
  JobFailures run(StringRef Activity, size_t Count,
                  llvm::function_ref<Error(size_t)> Job) const;

private:
  void schedule(StringRef Activity, ArrayRef<size_t> Jobs,
                llvm::function_ref<void(size_t)> RunOne) const;

  unsigned Threads;
};

} // namespace clang::embedded_align::tool

#endif
