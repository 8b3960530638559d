#include "utils/embedded-align/support/Workers.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <mutex>

namespace clang::embedded_align::tool {

namespace {

/// One line on a terminal, which is erased at the end.
class Progress {
public:
  Progress(StringRef Activity, size_t Total)
      : IsShown(Total > 1 && llvm::sys::Process::StandardErrHasColors()),
        Activity(Activity), Total(Total) {}
  ~Progress() {
    if (IsShown)
      llvm::errs() << EraseLine;
  }

  void advance() {
    if (!IsShown)
      return;
    std::lock_guard<std::mutex> Lock(Mutex);
    llvm::errs() << (EraseLine + Activity + " [" + Twine(++Done) + "/" +
                     Twine(Total) + "]")
                        .str();
  }

private:
  static constexpr StringRef EraseLine = "\r\033[K";
  const bool IsShown;
  StringRef Activity;
  size_t Total, Done = 0;
  std::mutex Mutex;
};

} // namespace

Workers::Workers(unsigned Threads)
    : Threads(llvm::hardware_concurrency(Threads).compute_thread_count()) {}

void Workers::schedule(StringRef Activity, ArrayRef<size_t> Jobs,
                       llvm::function_ref<void(size_t)> RunOne) const {
  Progress Shown(Activity, Jobs.size());
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    noteBottomOfStack();
    for (size_t Index = Next++; Index < Jobs.size(); Index = Next++) {
      RunOne(Jobs[Index]);
      Shown.advance();
    }
  };
  // A ThreadPool cannot be given the stack size that Clang counts on.
  std::optional<unsigned> StackSize = DesiredStackSize;
  std::vector<llvm::thread> Running;
  while (Running.size() < std::min<size_t>(Threads, Jobs.size()))
    Running.emplace_back(StackSize, Work);
  for (llvm::thread &Thread : Running)
    Thread.join();
}

JobFailures Workers::run(StringRef Activity, size_t Count,
                         llvm::function_ref<Error(size_t)> Job) const {
  auto Schedule = [&](ArrayRef<size_t> Jobs,
                      llvm::function_ref<void(size_t)> RunOne) {
    schedule(Activity, Jobs, RunOne);
  };
  return runGuarded(Count, Job, Schedule, Threads);
}

} // namespace clang::embedded_align::tool
