// What the checks of one translation unit share: options and model.

#ifndef EMBEDDED_ALIGN_CHECKS_BASE_SESSION_H
#define EMBEDDED_ALIGN_CHECKS_BASE_SESSION_H

#include "checks/base/SharedOptions.h"
#include "checks/finding/Finding.h"
#include "checks/model/Model.h"
#include "checks/program/ProgramLink.h"
#include <map>
#include <mutex>

namespace clang::embedded_align {

class AlignmentCheck;

struct Session {
  Session(tidy::ClangTidyContext &Context, ProgramLink Program,
          std::shared_ptr<llvm::StringSet<>> CarriedEdits)
      : Context(Context), Options(readSharedOptions(Context)),
        Program(std::move(Program)), CarriedEdits(std::move(CarriedEdits)) {}

  tidy::ClangTidyContext &Context;
  const Settings Options;
  ProgramLink Program;
  std::optional<Model> Facts;
  /// All the checks, by name.
  std::map<std::string, AlignmentCheck *> Checks;
  bool HasMatchers = false, HasEnded = false;
  /// Findings wait for the end of the unit, when all their edits are known.
  std::vector<std::pair<AlignmentCheck *, Finding>> Reported;
  /// The shared edits that a finding has carried, in any file of a clang-tidy
  /// run. Hosts that check several files at once do not use it.
  std::shared_ptr<llvm::StringSet<>> CarriedEdits;
};

/// Hands one session to all the checks that are made for one context. clangd
/// makes the checks of several files at once, from one set of factories.
class Sessions {
public:
  explicit Sessions(ProgramLink Program) : Program(std::move(Program)) {}

  std::shared_ptr<Session> join(tidy::ClangTidyContext &Context) {
    std::lock_guard<std::mutex> Lock(Mutex);
    llvm::erase_if(Open, [](const auto &S) { return S.second.expired(); });
    for (const auto &[Key, Existing] : Open)
      if (Key == &Context)
        return Existing.lock();
    auto Fresh = std::make_shared<Session>(Context, Program, CarriedEdits);
    Open.emplace_back(&Context, Fresh);
    return Fresh;
  }

private:
  ProgramLink Program;
  std::mutex Mutex;
  std::vector<std::pair<const tidy::ClangTidyContext *, std::weak_ptr<Session>>>
      Open;
  std::shared_ptr<llvm::StringSet<>> CarriedEdits =
      std::make_shared<llvm::StringSet<>>();
};

} // namespace clang::embedded_align

#endif
