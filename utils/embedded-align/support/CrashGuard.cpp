#include "utils/embedded-align/support/CrashGuard.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <map>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace clang::embedded_align::tool {
namespace {

/// What a child leaves for its parent to read. It starts as zeros.
struct JobRecord {
  enum : char { Waiting, Running, Done } State;
  std::array<char, 255> FatalError;
};

class Batch {
public:
  Batch(size_t Count, llvm::function_ref<Error(size_t)> Job,
        Scheduler Schedule);
  Batch(const Batch &) = delete;
  ~Batch() { munmap(Records.data(), Records.size() * sizeof(JobRecord)); }

  JobFailures run(unsigned Processes);

private:
  std::vector<size_t> unfinished() const;
  void runHere(ArrayRef<size_t> Jobs);
  void tryEachAlone(ArrayRef<size_t> Jobs, unsigned Processes);
  bool blame(ArrayRef<size_t> Suspects, int Status);

  llvm::function_ref<Error(size_t)> Job;
  Scheduler Schedule;
  JobFailures Failures;
  MutableArrayRef<JobRecord> Records;
};

/// Gives some signals another handler for as long as it lives.
class SignalScope {
public:
  SignalScope(std::initializer_list<int> Signals, void (*Handler)(int)) {
    struct sigaction Action = {};
    Action.sa_handler = Handler;
    for (int Signal : Signals)
      sigaction(Signal, &Action, &Previous[Signal]);
  }
  SignalScope(const SignalScope &) = delete;
  ~SignalScope() {
    for (const auto &[Signal, Action] : Previous)
      sigaction(Signal, &Action, nullptr);
  }

private:
  std::map<int, struct sigaction> Previous;
};

} // namespace

static thread_local JobRecord *CurrentJob = nullptr;

[[noreturn]] static void giveUp(const Twine &Reason) {
  llvm::errs() << "embedded-align: error: " << Reason << '\n';
  std::_Exit(2);
}

void catchFatalErrors() {
  llvm::install_fatal_error_handler([](void *, const char *Reason, bool) {
    if (!CurrentJob)
      giveUp(Reason);
    std::array<char, 255> &Text = CurrentJob->FatalError;
    std::snprintf(Text.data(), Text.size(), "%s", Reason);
    std::_Exit(2);
  });
}

/// Returns 0 in the child, which is told to stop if its parent is killed.
static pid_t startChild() {
  // Whoever started us may have had it ignored, which loses the exit status.
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Parent = getpid(), Child = fork();
  if (Child < 0)
    giveUp("cannot start a process: " + llvm::sys::StrError());
  if (Child > 0)
    return Child;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    std::_Exit(2);
  llvm::sys::Process::PreventCoreFiles();
  return 0;
}

/// Waits for \p Child, or for any if that is -1, and gives it with its status.
static std::pair<pid_t, int> waitFor(pid_t Child) {
  int Status = 0;
  pid_t Ended = llvm::sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  if (Ended < 0)
    giveUp("cannot wait for a process: " + llvm::sys::StrError());
  return {Ended, Status};
}

/// Waits for \p Child, and hands it any request to stop. That takes effect here
/// only afterwards, since the child may have files to finish.
static int supervise(pid_t Child) {
  static std::atomic<pid_t> Supervised;
  static std::atomic<int> Request;
  Supervised = Child;
  int Status;
  {
    SignalScope Forwarding({SIGHUP, SIGINT, SIGQUIT, SIGTERM}, [](int Signal) {
      Request = Signal;
      kill(Supervised, Signal);
    });
    Status = waitFor(Child).second;
  }
  if (int Signal = Request.exchange(0))
    std::raise(Signal);
  return Status;
}

/// Ends this process as a child with \p Status has ended.
[[noreturn]] static void endAs(int Status) {
  if (WIFSIGNALED(Status)) {
    llvm::sys::Process::PreventCoreFiles();
    std::signal(WTERMSIG(Status), SIG_DFL);
    std::raise(WTERMSIG(Status));
  }
  std::_Exit(WIFEXITED(Status) ? WEXITSTATUS(Status) : 2);
}

Batch::Batch(size_t Count, llvm::function_ref<Error(size_t)> Job,
             Scheduler Schedule)
    : Job(Job), Schedule(Schedule), Failures(Count) {
  void *Shared =
      mmap(nullptr, Count * sizeof(JobRecord), PROT_READ | PROT_WRITE,
           MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Shared == MAP_FAILED)
    giveUp("cannot share memory with a process: " + llvm::sys::StrError());
  Records = {static_cast<JobRecord *>(Shared), Count};
}

std::vector<size_t> Batch::unfinished() const {
  std::vector<size_t> Jobs;
  for (size_t I : llvm::seq(Records.size()))
    if (!Failures[I] && Records[I].State != JobRecord::Done)
      Jobs.push_back(I);
  return Jobs;
}

void Batch::runHere(ArrayRef<size_t> Jobs) {
  // The parent names the file, so LLVM is not to print a trace.
  SignalScope Quiet({SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT},
                    SIG_DFL);
  Schedule(Jobs, [&](size_t I) {
    CurrentJob = &Records[I];
    CurrentJob->State = JobRecord::Running;
    if (Error Failed = Job(I))
      Failures[I] = toString(std::move(Failed));
    std::exchange(CurrentJob, nullptr)->State = JobRecord::Done;
  });
}

/// Fails those of \p Suspects that were running when their process ended with
/// \p Status, and returns whether there were any.
bool Batch::blame(ArrayRef<size_t> Suspects, int Status) {
  std::string Ending =
      WIFSIGNALED(Status)
          ? strsignal(WTERMSIG(Status))
          : "exit status " + std::to_string(WEXITSTATUS(Status));
  bool Found = false;
  for (size_t I : Suspects) {
    if (Records[I].State != JobRecord::Running)
      continue;
    const char *Said = Records[I].FatalError.data();
    Failures[I] = "Clang or the analysis crashed: " + (*Said ? Said : Ending);
    Found = true;
  }
  return Found;
}

/// Finds all the crashes in one pass. Starting the batch again for each would
/// take quadratic time when a common header is the cause.
void Batch::tryEachAlone(ArrayRef<size_t> Jobs, unsigned Processes) {
  llvm::DenseMap<pid_t, size_t> Children;
  while (!Jobs.empty() || !Children.empty()) {
    if (Jobs.empty() || Children.size() == Processes) {
      auto [Child, Status] = waitFor(-1);
      if (auto Ours = Children.find(Child); Ours != Children.end()) {
        blame(Ours->second, Status);
        Children.erase(Ours);
      }
      continue;
    }
    size_t Next = Jobs.front();
    Jobs = Jobs.drop_front();
    Records[Next] = {};
    pid_t Child = startChild();
    if (!Child) {
      runHere(Next);
      std::_Exit(0);
    }
    Children[Child] = Next;
  }
}

JobFailures Batch::run(unsigned Processes) {
  for (bool IsFirst = true;; IsFirst = false) {
    std::fill(Records.begin(), Records.end(), JobRecord{});
    std::vector<size_t> Jobs = unfinished();
    pid_t Child = startChild();
    if (!Child) {
      runHere(Jobs);
      return std::move(Failures);
    }
    int Status = supervise(Child);
    std::vector<size_t> Suspects = unfinished();
    // A crash that no job has alone falls on those that were running.
    if (IsFirst && !Suspects.empty())
      tryEachAlone(Suspects, Processes);
    else if (!blame(Suspects, Status))
      endAs(Status);
  }
}

JobFailures runGuarded(size_t Count, llvm::function_ref<Error(size_t)> Job,
                       Scheduler Schedule, unsigned Processes) {
  return Count ? Batch(Count, Job, Schedule).run(Processes) : JobFailures();
}

} // namespace clang::embedded_align::tool
