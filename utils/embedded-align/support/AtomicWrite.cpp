#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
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

/// Holds back the signals that end a program, for as long as it lives.
class InterruptDelay {
public:
  InterruptDelay() {
    sigset_t Held;
    sigemptyset(&Held);
    for (int Signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM})
      sigaddset(&Held, Signal);
    pthread_sigmask(SIG_BLOCK, &Held, &Previous);
  }
  InterruptDelay(const InterruptDelay &) = delete;
  ~InterruptDelay() { pthread_sigmask(SIG_SETMASK, &Previous, nullptr); }

  /// Fails if the user is waiting for the program to stop.
  Error check() const {
    sigset_t Pending;
    sigpending(&Pending);
    if (sigismember(&Pending, SIGINT) || sigismember(&Pending, SIGTERM))
      return makeError("interrupted before any file was replaced");
    return Error::success();
  }

private:
  sigset_t Previous;
};

/// A file's new content, under a temporary name. Unlike `fs::TempFile` it holds
/// no descriptor, as a run may fix more files than a process can keep open.
class StagedFile {
public:
  explicit StagedFile(StringRef Path) : Target(canonicalPath(Path)) {}
  StagedFile(const StagedFile &) = delete;
  ~StagedFile() {
    if (!Temporary.empty())
      std::ignore = fs::remove(Temporary);
  }

  Error write(StringRef Bytes) {
    fs::file_status Old;
    bool Exists = !fs::status(Target, Old);
    // A rename would succeed all the same, and so would root's write.
    if (Exists &&
        !((Old.permissions() & fs::all_write) && fs::can_write(Target)))
      return cannotWrite(Target, "it is read-only");

    int Descriptor;
    if (std::error_code Code = create(Descriptor))
      return cannotWrite(Target,
                         "its folder takes no new file: " + Code.message());
    llvm::raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
    std::error_code Code;
    if (Exists) {
      // Only root may give a file away, but a user may keep its group.
      if (fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup()))
        std::ignore = fs::changeFileOwnership(Descriptor, -1, Old.getGroup());
      Code = fs::setPermissions(Descriptor, Old.permissions());
    }
    if (!Code) {
      OS << Bytes;
      Code = flush(OS);
    }
    if (!Code && ::fsync(Descriptor) != 0)
      Code = llvm::errnoAsErrorCode();
    return Code ? cannotWrite(Target, Code.message()) : Error::success();
  }

  Error commit() {
    if (std::error_code Code = fs::rename(Temporary, Target))
      return cannotWrite(Target, Code.message());
    Temporary.clear();
    return Error::success();
  }

private:
  /// `createUniqueFile` would also replace each '%' in the folder's name.
  std::error_code create(int &Descriptor) {
    SmallString<256> Name, Path(llvm::sys::path::parent_path(Target));
    fs::createUniquePath(".embedded-align-%%%%%%%%%%%%.tmp", Name,
                         /*MakeAbsolute=*/false);
    llvm::sys::path::append(Path, Name);
    std::error_code Code =
        fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew);
    if (!Code)
      Temporary = Path.str();
    return Code;
  }

  std::string Target, Temporary;
};

} // namespace

static Error checkUnchanged(const FileContent &File) {
  if (!File.Replaces)
    return Error::success();
  auto Present = readFile(File.Path);
  if (!Present)
    return Present.takeError();
  if ((*Present)->getBuffer() != *File.Replaces)
    return cannotWrite(File.Path, "it has changed since it was read");
  return Error::success();
}

Error writeAtomically(ArrayRef<FileContent> Files) {
  InterruptDelay Interrupts;
  std::list<StagedFile> Staged;
  for (const FileContent &File : Files) {
    if (Error Failed = Staged.emplace_back(File.Path).write(File.Bytes))
      return Failed;
    if (Error Stop = Interrupts.check())
      return Stop;
  }
  for (const FileContent &File : Files)
    if (Error Changed = checkUnchanged(File))
      return Changed;
  std::string Replaced;
  for (auto [File, New] : llvm::zip(Files, Staged)) {
    if (Error Failed = New.commit())
      return makeError(toString(std::move(Failed)) + Replaced);
    Replaced += "\n'" + displayPath(File.Path) + "' was already written";
  }
  return Error::success();
}

/// Whether \p Path is to be written where it is, and not replaced.
static bool isStream(StringRef Path) {
  // /dev/stdout may lead to a log that the shell is appending to.
  return Path == "-" || Path == "/dev/stdout" || Path == "/dev/stderr" ||
         (fs::exists(Path) && !fs::is_regular_file(Path));
}

Error writeOutput(const FileContent &Output) {
  if (!isStream(Output.Path))
    return writeAtomically(Output);
  std::error_code Code;
  llvm::raw_fd_ostream OS(Output.Path, Code, fs::OF_Append);
  if (!Code) {
    OS << Output.Bytes;
    Code = flush(OS);
  }
  if (Code)
    return cannotWrite(Output.Path == "-" ? "standard output"
                                          : StringRef(Output.Path),
                       Code.message());
  return Error::success();
}

} // namespace clang::embedded_align::tool
