#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/project/entry/Flags.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr path::Style Windows = path::Style::windows_slash;
/// Enough to outvote a few sources that lie outside the project.
constexpr size_t MaxSamples = 64;

/// A drive letter or a server.
static bool hasDrive(StringRef Path) {
  return Path.starts_with("//") || (!Path.empty() && llvm::isAlpha(Path[0]) &&
                                    Path.drop_front().starts_with(":"));
}

bool isWindowsPath(StringRef Path) {
  return Path.contains('\\') || (hasDrive(Path) && Path[0] != '/');
}

std::string joinWindowsPaths(StringRef Directory, StringRef Path) {
  std::string Slashed = path::convert_to_slash(Path, Windows);
  SmallString<256> Result;
  if (!hasDrive(Slashed))
    Result = StringRef(Slashed).starts_with("/")
                 ? path::root_name(Directory, Windows)
                 : Directory;
  path::append(Result, Windows, Slashed);
  path::remove_dots(Result, /*remove_dot_dot=*/true, Windows);
  return Result.str().str();
}

/// \p Path with \p New in place of the folder \p Old, if it lies in that.
static std::optional<std::string> moved(StringRef Path, StringRef Old,
                                        StringRef New) {
  if (!Path.consume_front_insensitive(Old.rtrim('/')) ||
      !(Path.empty() || Path.starts_with("/")))
    return std::nullopt;
  return (New + Path).str();
}

WindowsPaths::WindowsPaths(StringRef DatabaseFolder,
                           ArrayRef<std::string> Sources) {
  std::vector<StringRef> Samples;
  for (size_t I = 0; I < Sources.size(); I += Sources.size() / MaxSamples + 1)
    if (hasDrive(Sources[I]))
      Samples.emplace_back(Sources[I]);
  auto Finds = [&](StringRef Source, StringRef Old, StringRef New) {
    std::optional<std::string> Path = moved(Source, Old, New);
    return Path && Disk.correct(*Path);
  };
  // Of ways that find as many, the one nearest the database, and then the one
  // that keeps most of the old path.
  std::pair<ptrdiff_t, ptrdiff_t> Best(0, 0);
  llvm::StringMap<bool> Tried;
  for (StringRef New = DatabaseFolder; !New.empty();
       New = path::parent_path(New), Tried.clear())
    for (StringRef Source : Samples)
      for (StringRef Old = path::parent_path(Source, Windows);
           path::has_root_directory(Old, Windows);
           Old = path::parent_path(Old, Windows)) {
        if (!Finds(Source, Old, New) || !Tried.try_emplace(Old).second)
          continue;
        std::pair<ptrdiff_t, ptrdiff_t> Score(
            llvm::count_if(Samples,
                           [&](StringRef S) { return Finds(S, Old, New); }),
            -static_cast<ptrdiff_t>(Old.size()));
        if (Score.first > Best.first || (New == NewFolder && Score > Best)) {
          Best = Score;
          OldFolder = Old;
          NewFolder = New;
        }
      }
}

std::string WindowsPaths::locate(StringRef Path) {
  if (!hasDrive(Path)) {
    llvm::ErrorOr<std::string> Right = Disk.correct(Path);
    return Right ? *Right : Path.str();
  }
  // What lay beside the project, such as an SDK, may do so still.
  for (StringRef Old = OldFolder, New = NewFolder; !Old.empty() && !New.empty();
       Old = path::parent_path(Old, Windows), New = path::parent_path(New))
    if (std::optional<std::string> Here = moved(Path, Old, New)) {
      if (llvm::ErrorOr<std::string> Right = Disk.correct(*Here))
        return *Right;
      if (Old == OldFolder)
        return *Here;
      break;
    }
  // WSL mounts the drives there.
  llvm::ErrorOr<std::string> Mounted =
      Disk.correct(("/mnt/" + Path.take_front(1) + Path.drop_front(2)).str());
  return Mounted && Path[1] == ':' ? *Mounted : Path.str();
}

void WindowsPaths::rewrite(Words &Command, StringRef Directory) {
  // A compiler of that name is looked for here.
  if (!llvm::sys::fs::can_execute(Command.front())) {
    StringRef Name = path::filename(Command.front(), Windows);
    Command.front() =
        Name.consume_back_insensitive(".exe") ? Name.lower() : Name.str();
  }
  // Those that end in '=' come first. Each of the others may be a word alone.
  static constexpr StringRef Options[] = {
      "--sysroot=",    "--specs=",  "-specs=",      "--config=", "--include=",
      "--preinclude=", "--sysroot", "--specs",      "-specs",    "--config",
      "-isystem",      "-iquote",   "-idirafter",   "-include",  "-imacros",
      "-iprefix",      "-isysroot", "--preinclude", "-I",        "-B"};
  Words Result = {Command.front()};
  for (size_t I = 1; I < Command.size(); ++I) {
    StringRef Value = Command[I];
    const StringRef *Option = llvm::find_if(
        Options, [&](StringRef Name) { return Value.consume_front(Name); });
    // "-I-" and "-include-pch" are other options, and "-Xclang" passes one on.
    if (Option == std::end(Options) || Value.starts_with("-") ||
        Command[I - 1] == "-Xclang") {
      Result.push_back(Command[I]);
      continue;
    }
    bool IsApart = Value.empty() && I + 1 < Command.size();
    if (IsApart)
      Value = Command[++I];
    std::string Path = locate(joinWindowsPaths(Directory, Value));
    // These are searched for, or start from the sysroot.
    bool IsSearched = Option->contains("specs") || Option->contains("config") ||
                      Option->contains("include") || *Option == "-imacros";
    if (Value.starts_with("=") ||
        (IsSearched && !hasDrive(Value) && !llvm::sys::fs::exists(Path)))
      Path = path::convert_to_slash(Value, Windows);
    // The compiler here has a C library of its own.
    if (Option->contains("sysroot") && hasDrive(Path))
      continue;
    if (IsApart)
      Result.insert(Result.end(), {Option->str(), Path});
    else
      Result.push_back(Option->str() + Path);
  }
  Command = std::move(Result);
}

} // namespace clang::embedded_align::tool
