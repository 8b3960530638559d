#include "utils/embedded-align/support/Workers.h"
#include "clang/Basic/Stack.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <csignal>
#include <cstring>
#include <mutex>

namespace clang::embedded_align::tool {

/// What LLVM gave as the reason for this thread's fatal error.
static thread_local std::string FatalError;

void enableCrashRecovery() {
  llvm::CrashRecoveryContext::Enable();
  // LLVM's handler would run on the very stack that has overflowed.
  struct sigaction Action;
  sigaction(SIGSEGV, nullptr, &Action);
  Action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Action, nullptr);
  llvm::install_fatal_error_handler([](void *, const char *Reason, bool) {
    FatalError = Reason;
    if (!llvm::CrashRecoveryContext::GetCurrent())
      llvm::errs() << "embedded-align: error: " << Reason << '\n';
    llvm::sys::Process::Exit(2);
  });
}

Error runGuarded(llvm::function_ref<Error()> Job) {
  std::optional<Error> Outcome;
  llvm::CrashRecoveryContext Guard;
  FatalError.clear();
  if (Guard.RunSafely([&] { Outcome.emplace(Job()); }))
    return std::move(*Outcome);
  // The code is the one that a shell would report.
  return makeError("Clang or the analysis crashed: " +
                   (FatalError.empty()
                        ? StringRef(strsignal(Guard.RetCode - 128))
                        : StringRef(FatalError)));
}

namespace {

/// Gives the calling thread a stack for signal handlers.
class SignalStack {
public:
  SignalStack() {
    stack_t Stack = {};
    Stack.ss_sp = Memory.data();
    Stack.ss_size = Memory.size();
    sigaltstack(&Stack, &Previous);
  }
  ~SignalStack() { sigaltstack(&Previous, nullptr); }

private:
  std::vector<char> Memory = std::vector<char>(size_t{128} << 10);
  stack_t Previous;
};

/// One line on a terminal, which is erased at the end.
class Progress {
public:
  Progress(StringRef Activity, size_t Total)
      : Activity(Activity), Total(Total) {}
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
  const bool IsShown = llvm::sys::Process::StandardErrHasColors();
  StringRef Activity;
  size_t Total, Done = 0;
  std::mutex Mutex;
};

} // namespace

Workers::Workers(unsigned Threads)
    : Threads(llvm::hardware_concurrency(Threads).compute_thread_count()) {}

void Workers::run(StringRef Activity, size_t Count,
                  llvm::function_ref<void(size_t)> Job) const {
  Progress Shown(Activity, Count);
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    SignalStack ForOverflow;
    noteBottomOfStack();
    for (size_t Index = Next++; Index < Count; Index = Next++) {
      Job(Index);
      Shown.advance();
    }
  };
  // A ThreadPool cannot be given the stack size that Clang counts on.
  std::optional<unsigned> StackSize = DesiredStackSize;
  std::vector<llvm::thread> Running;
  while (Running.size() < std::min<size_t>(Threads, Count))
    Running.emplace_back(StackSize, Work);
  for (llvm::thread &Thread : Running)
    Thread.join();
}

} // namespace clang::embedded_align::tool
