#include "utils/hosts/FactsRefresh.h"
#include "checks/model/program/StoredFacts.h"
#include "utils/embedded-align/project/entry/Database.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <condition_variable>
#include <csignal>
#include <sys/resource.h>
#include <thread>

namespace clang::embedded_align {
namespace {

using Clock = std::chrono::steady_clock;

class Refresher {
public:
  Refresher() : Thread([this] { work(); }) {}
  ~Refresher();

  void watch(StringRef Build, ArrayRef<std::string> Drivers);

private:
  void work();
  void check(std::unique_lock<std::mutex> &Lock, const std::string &Build,
             ArrayRef<std::string> Drivers);

  std::mutex Mutex;
  std::condition_variable Woken;
  /// The builds that have been in use since they were last looked at.
  std::map<std::string, std::vector<std::string>> Used;
  bool IsEnding = false;
  llvm::sys::procid_t Child = 0;
  std::thread Thread;
};

} // namespace

Refresher::~Refresher() {
  {
    std::lock_guard<std::mutex> Lock(Mutex);
    IsEnding = true;
    // The command leads a group, as it runs its jobs in a child of its own.
    if (Child && kill(-Child, SIGTERM))
      kill(Child, SIGTERM);
  }
  Woken.notify_one();
  Thread.join();
}

void Refresher::watch(StringRef Build, ArrayRef<std::string> Drivers) {
  std::lock_guard<std::mutex> Lock(Mutex);
  Used[Build.str()] = Drivers;
  Woken.notify_one();
}

void Refresher::check(std::unique_lock<std::mutex> &Lock,
                      const std::string &Build, ArrayRef<std::string> Drivers) {
  constexpr int LowestPriority = 19;
  static char Anchor;
  std::string Self = llvm::sys::fs::getMainExecutable("", &Anchor);
  std::string Program =
      (llvm::sys::path::parent_path(Self) + "/embedded-align").str();
  SmallVector<StringRef> Command = {Program, "check", "-j1", "-p", Build};
  for (const std::string &Driver : Drivers)
    Command.append({"--query-driver", Driver});
  // Standard input and output are the editor's.
  llvm::sys::ProcessInfo Started =
      llvm::sys::ExecuteNoWait(Program, Command, std::nullopt, {"", "", ""}, 0,
                               nullptr, nullptr, nullptr,
                               /*DetachProcess=*/true);
  Child = Started.Pid;
  if (!Child)
    return;
  setpriority(PRIO_PROCESS, Child, LowestPriority);
  Lock.unlock();
  llvm::sys::Wait(Started, std::nullopt);
  Lock.lock();
  Child = 0;
}

void Refresher::work() {
  constexpr auto LeastPause = std::chrono::seconds(1);
  std::unique_lock<std::mutex> Lock(Mutex);
  for (;;) {
    Woken.wait(Lock, [&] { return IsEnding || !Used.empty(); });
    if (IsEnding)
      return;
    auto [Build, Drivers] = *Used.begin();
    Used.erase(Used.begin());
    std::string Database = tool::canonicalPath(tool::databasePath(Build));
    auto IsStale = [&] {
      Lock.unlock();
      bool Stale = llvm::sys::fs::exists(Database) &&
                   !areFactsCurrent(Database, CacheFolder::ofProcess());
      Lock.lock();
      return Stale && !IsEnding;
    };
    Clock::duration Pause = LeastPause;
    if (Clock::time_point Start = Clock::now(); IsStale()) {
      check(Lock, Build, Drivers);
      // A build that cannot be stored is not tried again at each key.
      if (IsStale())
        Pause += 4 * (Clock::now() - Start);
    }
    Woken.wait_for(Lock, Pause, [&] { return IsEnding; });
  }
}

void refreshFacts(StringRef Build, ArrayRef<std::string> Drivers) {
  if (!CacheFolder::ofProcess().isOn())
    return;
  static Refresher Shared;
  Shared.watch(Build, Drivers);
}

} // namespace clang::embedded_align
