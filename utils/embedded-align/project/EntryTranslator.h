// Turns the entries of a database into configurations for Clang.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_ENTRYTRANSLATOR_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_ENTRYTRANSLATOR_H

#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/project/gcc/Translation.h"
#include "llvm/ADT/StringMap.h"

namespace clang::embedded_align::tool {

/// Remembers what a computation gave for each key, be it a value or an error.
template <typename T> class Memo {
public:
  Expected<T> get(StringRef Key, llvm::function_ref<Expected<T>()> Compute) {
    auto [Slot, IsNew] = Outcomes.try_emplace(Key);
    auto &[Value, Problem] = Slot->second;
    if (IsNew) {
      if (Expected<T> Result = Compute())
        Value = std::move(*Result);
      else
        Problem = toString(Result.takeError());
    }
    if (Value)
      return *Value;
    return makeError(Problem);
  }

private:
  llvm::StringMap<std::pair<std::optional<T>, std::string>> Outcomes;
};

class EntryTranslator {
public:
  /// Configurations are added to \p Store, once each.
  EntryTranslator(const Toolchains &Tools, std::deque<Configuration> &Store)
      : Tools(Tools), Store(Store) {}

  /// The configuration of \p Compile, or null if it is not C or C++. An empty
  /// word in place of the compiler stands for flags that the user gave.
  Expected<const Configuration *> translate(const Entry &Compile);

private:
  struct Request {
    StringRef Directory, File, Program, Language;
    Compiler Kind;
    ArrayRef<Flag> Flags;
  };

  Expected<const Configuration *> configure(const Request &R);
  Expected<Words> commandForGcc(const Request &R);
  Expected<Words> commandForClang(const Request &R);
  Expected<std::string> defaultTarget(StringRef Program);

  const Toolchains &Tools;
  std::deque<Configuration> &Store;
  Memo<Compiler> Kinds;
  Memo<Frontend::FileSystem> Disks;
  Memo<std::string> Targets;
  Memo<ClangFlags> GccFlags;
  Memo<const Configuration *> Configurations;
};

} // namespace clang::embedded_align::tool

#endif
