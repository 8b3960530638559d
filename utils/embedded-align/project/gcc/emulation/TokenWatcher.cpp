#include "utils/embedded-align/project/gcc/emulation/TokenWatcher.h"

namespace clang::embedded_align::tool {
namespace {

/// A preprocessor has one watcher, and no way to ask for it. An explicit
/// instantiation may name a private member.
TokenWatcher &watcherOf(Preprocessor &PP);
template <TokenWatcher Preprocessor::*Member> struct WatcherAccess {
  friend TokenWatcher &watcherOf(Preprocessor &PP) { return PP.*Member; }
};
template struct WatcherAccess<&Preprocessor::OnToken>;

} // namespace

TokenWatcher takeTokenWatchers(Preprocessor &PP) {
  return std::exchange(watcherOf(PP), nullptr);
}

void addTokenWatcher(Preprocessor &PP, TokenWatcher Watcher) {
  PP.setTokenWatcher([First = takeTokenWatchers(PP),
                      Second = std::move(Watcher)](const Token &Seen) mutable {
    if (First)
      First(Seen);
    Second(Seen);
  });
}

} // namespace clang::embedded_align::tool
