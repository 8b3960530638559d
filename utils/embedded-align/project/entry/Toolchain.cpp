#include "utils/embedded-align/project/entry/Toolchain.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <unistd.h>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

constexpr unsigned DriverTimeoutSeconds = 60;

/// The user's environment, less what translates GCC's messages or makes it
/// write dependency files.
static std::vector<StringRef> driverEnvironment() {
  std::vector<StringRef> Variables = {"LC_ALL=C"};
  for (char **Variable = environ; *Variable; ++Variable)
    if (!llvm::is_contained(
            {"LC_ALL", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"},
            StringRef(*Variable).split('=').first))
      Variables.emplace_back(*Variable);
  return Variables;
}

Expected<DriverOutput> runDriver(ArrayRef<std::string> Command) {
  SmallString<128> Paths[2];
  llvm::FileRemover Removers[2];
  for (auto [Path, Remover] : llvm::zip(Paths, Removers)) {
    if (auto Code = fs::createTemporaryFile("embedded-align", "txt", Path))
      return makeError("cannot create a temporary file: " + Code.message());
    Remover.setFile(Path);
  }
  std::string Problem;
  int Status = llvm::sys::ExecuteAndWait(
      Command.front(), SmallVector<StringRef>(Command.begin(), Command.end()),
      driverEnvironment(), {StringRef(), Paths[0].str(), Paths[1].str()},
      DriverTimeoutSeconds, /*MemoryLimit=*/0, &Problem);

  DriverOutput Output;
  std::string *Texts[] = {&Output.Out, &Output.Err};
  for (auto [Path, Text] : llvm::zip(Paths, Texts)) {
    auto Buffer = readFile(Path);
    if (!Buffer)
      return Buffer.takeError();
    *Text = (*Buffer)->getBuffer();
  }
  if (Status == 0)
    return Output;
  for (StringRef Line : llvm::split(Output.Err, '\n'))
    if (Problem.empty() && Line.contains("error:"))
      Problem = Line;
  return makeError(
      "'" + llvm::join(Command, " ") + "' failed: " +
      (Problem.empty() ? "exit status " + llvm::itostr(Status) : Problem));
}

/// The file name of \p Program, also in a database that was made on Windows.
static StringRef programName(StringRef Program) {
  StringRef Name = path::filename(Program, path::Style::windows);
  Name.consume_back_insensitive(".exe");
  return Name;
}

std::optional<Compiler> compilerNamed(StringRef Program) {
  // A bare `-cc` needs a whole triple before it: `xc8-cc` is not GCC.
  static const llvm::Regex Gcc(
      R"(^((.+-)?(gcc|g\+\+|c\+\+)|(.+-.+-)?cc)(-[0-9.]+)?$)",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex Clang(R"(^(.+-|arm)?clang(\+\+)?(-[0-9.]+)?$)",
                                 llvm::Regex::IgnoreCase);
  if (Clang.match(programName(Program)))
    return Compiler::Clang;
  if (Gcc.match(programName(Program)))
    return Compiler::Gcc;
  return std::nullopt;
}

Toolchains::Toolchains(StringRef Build, ArrayRef<Entry> Entries,
                       std::vector<std::string> Named, DriverRunner Run)
    : Run(Run), Named(std::move(Named)) {
  SmallString<128> HomeAsGiven;
  Home = path::home_directory(HomeAsGiven) ? canonicalPath(HomeAsGiven) : "/";
  std::string Top = canonicalPath(Build);
  addFolder(Top);
  addFolder(canonicalPath("."));
  for (StringRef Up = Top; !Up.empty(); Up = path::parent_path(Up))
    if (fs::exists(Up + "/.git"))
      addFolder(Up);

  llvm::StringSet<> Seen;
  for (const Entry &Compile : Entries) {
    if (!Seen.insert(path::parent_path(Compile.File)).second)
      continue;
    std::string Sources = canonicalPath(path::parent_path(Compile.File));
    StringRef Shared = Top;
    while (!isWithin(Sources, Shared))
      Shared = path::parent_path(Shared);
    addFolder(Sources);
    addFolder(Shared);
  }
}

void Toolchains::addFolder(StringRef Folder) {
  // Toolchains are installed under these, beside any number of projects.
  if (!isWithin(Home, Folder))
    ProjectFolders.insert(Folder);
}

bool Toolchains::isInProject(StringRef Path) const {
  // A link counts as being both where it is and where it leads.
  for (const std::string &Place :
       {canonicalPath(path::parent_path(Path)), canonicalPath(Path)})
    for (StringRef Up = Place; !Up.empty(); Up = path::parent_path(Up))
      if (ProjectFolders.contains(Up))
        return true;
  return false;
}

const std::string *Toolchains::findNamed(StringRef Program) const {
  auto Found = llvm::find_if(Named, [&](StringRef Driver) {
    return programName(Driver) == programName(Program);
  });
  return Found == Named.end() ? nullptr : &*Found;
}

/// The name must hold once links are followed: ccache poses as a compiler.
bool Toolchains::mayRun(StringRef Path) const {
  return path::is_absolute(Path) && fs::can_execute(Path) &&
         compilerNamed(canonicalPath(Path)) && !isInProject(Path);
}

Expected<std::string> Toolchains::locate(StringRef Program) const {
  if (const std::string *Driver = findNamed(Program))
    return *Driver;
  if (mayRun(Program))
    return Program.str();
  std::string Folders = llvm::sys::Process::GetEnv("PATH").value_or("");
  for (StringRef Folder : llvm::split(Folders, llvm::sys::EnvPathSeparator))
    if (std::string Path = (Folder + "/" + programName(Program)).str();
        mayRun(Path))
      return Path;
  return makeError("the compiler '" + Program +
                   "' is not installed outside the project; to let it be asked "
                   "for its target and headers, pass --query-driver=/path/to/" +
                   programName(Program));
}

Expected<Compiler> Toolchains::identify(StringRef Program) const {
  std::optional<Compiler> Kind = compilerNamed(Program);
  if (!Kind && !findNamed(Program))
    return makeError("'" + programName(Program) +
                     "' is not GCC, Clang, armcc or iccarm, so its struct "
                     "layouts and its code are not modelled");
  if (Kind == Compiler::Clang)
    return *Kind;
  // `cc` may be a link to Clang.
  std::optional<std::string> Driver = expectedToOptional(locate(Program));
  return (Driver ? compilerNamed(canonicalPath(*Driver)) : Kind)
      .value_or(Compiler::Gcc);
}

} // namespace clang::embedded_align::tool
