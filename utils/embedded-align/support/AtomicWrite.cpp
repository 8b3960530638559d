#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <list>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace clang::embedded_align::tool {

static Error cannotWrite(StringRef Path, const Twine &Why) {
  return makeError("cannot write '" + displayPath(Path) + "': " + Why);
}

/// Takes the error of \p OS, which would otherwise end the process.
static std::error_code flush(llvm::raw_fd_ostream &OS) {
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

namespace {

/// A file's new content, under a temporary name. Unlike `fs::TempFile` it holds
/// no descriptor, as a run may fix more files than a process can keep open.
class StagedFile {
public:
  explicit StagedFile(StringRef Path) : Target(canonicalPath(Path)) {}
  StagedFile(const StagedFile &) = delete;
  ~StagedFile() {
    if (Temporary.empty())
      return;
    std::ignore = fs::remove(Temporary);
    llvm::sys::DontRemoveFileOnSignal(Temporary);
  }

  Error write(StringRef Bytes) {
    fs::file_status Old;
    bool Exists = !fs::status(Target, Old);
    // A rename would succeed all the same, and so would root's write.
    if (Exists &&
        !((Old.permissions() & fs::all_write) && fs::can_write(Target)))
      return cannotWrite(Target, "it is read-only");

    int Descriptor;
    SmallString<256> Name;
    if (auto Code =
            fs::createUniqueFile(Target + ".%%%%%%.tmp", Descriptor, Name))
      return cannotWrite(Target, Code.message());
    Temporary = Name;
    llvm::sys::RemoveFileOnSignal(Temporary);
    llvm::raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
    OS << Bytes;
    std::error_code Code = flush(OS);
    if (!Code && ::fsync(Descriptor) != 0)
      Code = llvm::errnoAsErrorCode();
    if (!Code && Exists) {
      // Only root may give a file away, and only root needs to.
      std::ignore =
          fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
      Code = fs::setPermissions(Descriptor, Old.permissions());
    }
    return Code ? cannotWrite(Target, Code.message()) : Error::success();
  }

  Error commit() {
    std::error_code Code = fs::rename(Temporary, Target);
    return Code ? cannotWrite(Target, Code.message()) : Error::success();
  }

private:
  std::string Target;
  SmallString<256> Temporary;
};

} // namespace

Error writeAtomically(ArrayRef<FileContent> Files) {
  std::list<StagedFile> Staged;
  for (const FileContent &File : Files)
    if (Error Failed = Staged.emplace_back(File.Path).write(File.Bytes))
      return Failed;
  for (StagedFile &File : Staged)
    if (Error Failed = File.commit())
      return Failed;
  return Error::success();
}

Error writeOutput(const FileContent &Output) {
  bool IsStandard = Output.Path == "-";
  if (!IsStandard &&
      (!fs::exists(Output.Path) || fs::is_regular_file(Output.Path)))
    return writeAtomically(Output);
  std::error_code Code;
  llvm::raw_fd_ostream OS(Output.Path, Code);
  if (!Code) {
    OS << Output.Bytes;
    Code = flush(OS);
  }
  if (Code)
    return cannotWrite(IsStandard ? "standard output" : StringRef(Output.Path),
                       Code.message());
  return Error::success();
}

} // namespace clang::embedded_align::tool
