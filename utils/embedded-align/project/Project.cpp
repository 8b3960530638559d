#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/project/EntryTranslator.h"
#include "utils/embedded-align/project/entry/Windows.h"
#include "utils/embedded-align/project/ide/Build.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

namespace fs = llvm::sys::fs;

namespace clang::embedded_align::tool {

Selection Selection::whole() const {
  Selection All = *this;
  All.Excluded = {};
  if (!Build.empty())
    All.Paths.clear();
  return All;
}

static std::vector<Entry> entriesForFlags(const Selection &Wanted) {
  std::vector<std::string> Command = Wanted.Flags;
  if (Command.empty() || startsWithAny(Command.front(), {"-", "@"}))
    Command.emplace(Command.begin());
  std::vector<Entry> Entries;
  Entries.reserve(Wanted.Paths.size());
  for (const std::string &File : Wanted.Paths)
    Entries.push_back({absolutePath("."), absolutePath(File), Command});
  return Entries;
}

static Error checkReadable(StringRef File) {
  if (fs::is_directory(File))
    return makeError("it is a folder, and only -p can say how to compile one");
  if (std::error_code Code = fs::access(File, fs::AccessMode::Exist))
    return makeError(Code.message());
  return Error::success();
}

void sortFailures(std::vector<Failure> &Failures) {
  auto Key = [](const Failure &F) { return std::tie(F.File, F.Reason); };
  llvm::sort(Failures, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Failures.erase(
      llvm::unique(Failures,
                   [&](auto &A, auto &B) { return Key(A) == Key(B); }),
      Failures.end());
}

/// Translates \p Compile with the changes that the user asks for.
static Expected<const Configuration *> translate(const Entry &Compile,
                                                 const Selection &Wanted,
                                                 EntryTranslator &Commands) {
  if (!Compile.Problem.empty())
    return makeError(Compile.Problem);
  if (Compile.Windows && !llvm::sys::path::is_absolute(Compile.File))
    return makeError("it has no place on this machine; keep the database "
                     "where the build wrote it, in a copy of the project");
  if (Wanted.ExtraArguments.empty() && !Wanted.Cpu)
    return Commands.translate(Compile);
  Entry Changed{Compile.Directory, Compile.File, {}};
  if (Error Bad = plainCommand(Compile).moveInto(Changed.Command))
    return Bad;
  // All that follows "--" is an input.
  Words &Command = Changed.Command;
  Command.erase(llvm::find(Command, "--"), Command.end());
  llvm::append_range(Command, Wanted.ExtraArguments);
  Expected<const Configuration *> AsBuilt = Commands.translate(Changed);
  if (!Wanted.Cpu || !AsBuilt || !*AsBuilt)
    return AsBuilt;
  llvm::Triple Target((*AsBuilt)->Clang.Invocation.getTargetOpts().Triple);
  if (Error Bad = Wanted.Cpu->port(Command, Target))
    return Bad;
  return Commands.translate(Changed);
}

/// Logs what \p Entries name, be they selected or not.
static void logEntries(ArrayRef<Entry> Entries, InputLog &Inputs) {
  auto Disk = Inputs.watch(llvm::vfs::getRealFileSystem());
  for (const Entry &Compile : Entries) {
    Inputs.add(Compile.File);
    Words Command =
        expectedToOptional(plainCommand(Compile, Disk)).value_or(Words());
    // The compiler's driver reads these.
    for (size_t I = 0; I < Command.size(); ++I)
      if (auto [Name, Value] = StringRef(Command[I]).split('=');
          llvm::is_contained({"-specs", "--specs", "--config"}, Name))
        Inputs.add(absolutePath(Value.empty() && I + 1 < Command.size()
                                    ? StringRef(Command[I + 1])
                                    : Value,
                                Compile.Directory));
  }
}

static void prepare(Configuration &Config, const Selection &Wanted,
                    Exclusions &Excluded) {
  Config.RunOptions = Wanted.RunOptions;
  if (Wanted.Inputs)
    Config.Clang.Files = Wanted.Inputs->watch(Config.Clang.Files);
  if (!Excluded.empty())
    for (const auto &Folder :
         Config.Clang.Invocation.getHeaderSearchOpts().UserEntries)
      if (Folder.Group == frontend::Angled || Folder.Group == frontend::Quoted)
        Excluded.addLinksOf(absolutePath(Folder.Path, Config.Directory));
}

static Project selectUnits(const Selection &Wanted, ArrayRef<Entry> Entries,
                           const Toolchains &Tools) {
  std::vector<std::string> Paths;
  Paths.reserve(Wanted.Paths.size());
  for (const std::string &Path : Wanted.Paths)
    Paths.push_back(canonicalPath(Path));
  std::set<StringRef> Unmatched(Paths.begin(), Paths.end());

  Project Result;
  Result.Excluded = Wanted.Excluded;
  Result.Excluded.addLinksOf(canonicalPath("."));
  for (const Entry &Compile : Entries)
    Result.Excluded.addLinksOf(llvm::sys::path::parent_path(Compile.File));
  EntryTranslator Commands(Tools, Result.Configurations);
  std::set<std::pair<std::string, const Configuration *>> Seen;
  for (const Entry &Compile : Entries) {
    // A path that still has its drive letter is shown as it is.
    std::string File = llvm::sys::path::is_absolute(Compile.File)
                           ? canonicalPath(Compile.File)
                           : Compile.File;
    if (!Wanted.Build.empty())
      Result.Sources.push_back(File);
    bool IsWanted = Paths.empty();
    for (StringRef Path : Paths)
      if (isWithin(File, Path)) {
        IsWanted = true;
        Unmatched.erase(Path);
      }
    if (!IsWanted || Result.Excluded.contains(File))
      continue;
    Expected<const Configuration *> Config =
        translate(Compile, Wanted, Commands);
    if (Config && !*Config && !Wanted.Build.empty())
      continue;
    Error Problem = Config ? checkReadable(File) : Config.takeError();
    if (Problem)
      Result.Failures.push_back({File, toString(std::move(Problem))});
    else if (!*Config)
      Result.Failures.push_back(
          {File, "it is not C or C++; -x names its language"});
    else if (Seen.emplace(File, *Config).second)
      Result.Units.push_back({Compile.File, *Config, File});
  }
  for (StringRef Path : Unmatched)
    Result.Failures.push_back({Path.str(), "the database has no entry for it"});
  for (Configuration &Config : Result.Configurations)
    prepare(Config, Wanted, Result.Excluded);
  return Result;
}

Expected<Project> loadProject(const Selection &Wanted, DriverRunner Run) {
  bool HasDatabase = !Wanted.Build.empty();
  std::string Database = databasePath(HasDatabase ? Wanted.Build : ".");
  Expected<BuildDescription> Read =
      HasDatabase ? readBuild(Database, Wanted.ConfigurationName)
                  : BuildDescription{entriesForFlags(Wanted)};
  if (!Read)
    return Read.takeError();
  if (Wanted.Inputs) {
    logEntries(Read->Entries, *Wanted.Inputs);
    for (const std::string &Path : Read->Inputs)
      Wanted.Inputs->add(Path);
  }

  std::vector<std::string> Drivers = Wanted.QueryDrivers;
  if (!HasDatabase && !Wanted.Flags.empty() && fs::can_execute(Wanted.Flags[0]))
    Drivers.push_back(Wanted.Flags[0]);
  for (std::string &Driver : Drivers) {
    if (!fs::can_execute(Driver))
      return makeError("--query-driver: '" + Driver +
                       "' is not the path of a program");
    Driver = absolutePath(Driver);
  }
  Toolchains Tools(llvm::sys::path::parent_path(Database), Read->Entries,
                   Drivers, Run);

  Project Result = selectUnits(Wanted, Read->Entries, Tools);
  Result.Origin = Read->Origin;
  if (!Read->MissingPlaces.empty())
    Result.HeaderAdvice =
        llvm::join(Read->MissingPlaces, "\n") +
        "\nor name the header's folder with --extra-arg=-IFOLDER";
  if (Result.Units.empty() && Result.Failures.empty() && !Wanted.MayBeEmpty)
    return makeError("no C or C++ file is selected");
  llvm::stable_sort(Result.Units, [](const Unit &A, const Unit &B) {
    return A.File < B.File;
  });
  sortFailures(Result.Failures);
  return Result;
}

std::vector<Failure> Project::forEachUnit(
    const Workers &Pool, StringRef Activity,
    llvm::function_ref<Error(const Unit &, size_t)> Job) const {
  JobFailures Reasons = Pool.run(Activity, Units.size(),
                                 [&](size_t I) { return Job(Units[I], I); });
  std::vector<Failure> All = Failures;
  for (auto [U, Reason] : llvm::zip(Units, Reasons))
    if (Reason)
      All.push_back({U.Path, *Reason});
  sortFailures(All);
  return All;
}

std::optional<Compiler> Project::otherCompiler() const {
  for (const Configuration &Config : Configurations)
    if (Config.BuiltWith != Compiler::Any &&
        Config.BuiltWith != Compiler::Clang)
      return Config.BuiltWith;
  return std::nullopt;
}

} // namespace clang::embedded_align::tool
