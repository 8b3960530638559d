#include "utils/embedded-align/check/EnabledChecks.h"
#include "checks/svd/SvdFile.h"
#include "clang-tidy/GlobList.h"
#include "plugin/frontend/Configuration.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

EnabledChecks::EnabledChecks(const Project &Files, InputLog *Inputs)
    : IsComplete(!Files.Units.empty()) {
  std::set<std::pair<StringRef, StringRef>> Seen;
  for (const Unit &U : Files.Units) {
    if (!Seen.emplace(llvm::sys::path::parent_path(U.File), U.Config->Directory)
             .second)
      continue;
    // The file's own analysis reports a bad configuration.
    std::optional<tidy::ClangTidyOptions> Options = expectedToOptional(
        readOptions(U.File, *U.Config->Clang.Files, *U.Config->RunOptions));
    if (!Options) {
      IsComplete = false;
      continue;
    }
    enableChecksByDefault(*Options);
    Lists.insert(*Options->Checks);
    SvdFiles.insert(Options->CheckOptions.lookup(SvdFileOption).Value);
    if (Inputs)
      for (StringRef Path : filesNamedBy(*Options))
        Inputs->add(Path);
  }
}

bool EnabledChecks::usesSvdWithoutFlags() const {
  return contains("embedded-align-register-side-effect") &&
         llvm::any_of(SvdFiles, [](StringRef Path) {
           // The analysis has reported a file that cannot be read.
           auto Device = expectedToOptional(
               loadSvd(Path.trim(), CacheFolder::ofProcess()));
           return Device && !(*Device)->marksFlags();
         });
}

bool EnabledChecks::empty() const {
  return IsComplete && llvm::none_of(Lists, enablesAnyCheck);
}

bool EnabledChecks::contains(StringRef Check) const {
  return llvm::any_of(Lists, [&](StringRef List) {
    return tidy::GlobList(List).contains(Check);
  });
}

} // namespace clang::embedded_align::tool
