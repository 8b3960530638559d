// A folder for the fuzzers whose readers open files.

#ifndef EMBEDDED_ALIGN_TEST_FUZZ_SCRATCH_H
#define EMBEDDED_ALIGN_TEST_FUZZ_SCRATCH_H

#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/project/ide/Build.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

class Scratch {
public:
  Scratch() {
    cantFail(llvm::errorCodeToError(
        llvm::sys::fs::createUniqueDirectory("fuzz", Folder)));
  }
  ~Scratch() { std::ignore = llvm::sys::fs::remove_directories(Folder); }

  std::string pathOf(StringRef Name) const {
    return (Folder + "/" + Name).str();
  }

  void write(StringRef Name, StringRef Text) const {
    std::string Path = pathOf(Name);
    std::error_code Code =
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path));
    llvm::raw_fd_ostream(Path, Code) << Text;
  }

  /// Opens the file \p Name as `-p` does. It is refused, or each of its
  /// compiles has a folder, and a command or a reason for having none.
  void read(StringRef Name, StringRef Configuration = "") const {
    if (auto Build =
            expectedToStdOptional(readBuild(pathOf(Name), Configuration)))
      for (const Entry &Compile : Build->Entries) {
        assert(llvm::sys::path::is_absolute(Compile.Directory));
        assert(!Compile.Command.empty() || !Compile.Problem.empty());
        if (Compile.Windows && Compile.Problem.empty()) {
          std::vector<std::string> Command = Compile.Command;
          Compile.Windows->rewrite(Command, Compile.WindowsDirectory);
        }
      }
  }

private:
  SmallString<128> Folder;
};

} // namespace clang::embedded_align::tool

#endif
