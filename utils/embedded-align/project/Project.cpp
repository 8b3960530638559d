#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/project/Translator.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace fs = llvm::sys::fs;

namespace clang::embedded_align::tool {

Error Exclusions::add(StringRef Pattern) {
  Pattern.consume_front("./");
  // Paths are matched with a slash at each end.
  Texts.push_back(
      ((Pattern.starts_with("/") ? "" : "*/") + Pattern.rtrim('/') + "/*")
          .str());
  Expected<llvm::GlobPattern> Glob = llvm::GlobPattern::create(Texts.back());
  if (!Glob)
    return makeError("invalid pattern '" + Pattern +
                     "' for --exclude: " + toString(Glob.takeError()));
  Patterns.push_back(std::move(*Glob));
  return Error::success();
}

bool Exclusions::contains(StringRef File) const {
  for (auto [Text, Pattern] : llvm::zip(Texts, Patterns))
    if (Pattern.match(Text[0] == '/' ? File.str() + "/"
                                     : "./" + displayPath(File) + "/"))
      return true;
  return false;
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

static void sortFailures(std::vector<Failure> &Failures) {
  auto Key = [](const Failure &F) { return std::tie(F.File, F.Reason); };
  llvm::sort(Failures, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Failures.erase(
      llvm::unique(Failures,
                   [&](auto &A, auto &B) { return Key(A) == Key(B); }),
      Failures.end());
}

static Project selectUnits(const Selection &Wanted, ArrayRef<Entry> Entries,
                           const Toolchains &Tools) {
  std::vector<std::string> Paths;
  Paths.reserve(Wanted.Paths.size());
  for (const std::string &Path : Wanted.Paths)
    Paths.push_back(canonicalPath(Path));
  std::set<StringRef> Unmatched(Paths.begin(), Paths.end());

  Project Result;
  Translator Commands(Tools, Result.Configurations);
  std::set<std::pair<std::string, const Configuration *>> Seen;
  for (const Entry &Compile : Entries) {
    std::string File = canonicalPath(Compile.File);
    bool IsWanted = Paths.empty();
    for (StringRef Path : Paths)
      if (isWithin(File, Path)) {
        IsWanted = true;
        Unmatched.erase(Path);
      }
    if (!IsWanted || Wanted.Excluded.contains(File))
      continue;
    Expected<const Configuration *> Config = Commands.translate(Compile);
    if (Config && !*Config && !Wanted.Build.empty())
      continue;
    Error Problem = Config ? checkReadable(File) : Config.takeError();
    if (Problem)
      Result.Failures.push_back({File, toString(std::move(Problem))});
    else if (!*Config)
      Result.Failures.push_back(
          {File, "it is not C or C++; -x names its language"});
    else if (Seen.emplace(File, *Config).second)
      Result.Units.push_back({Compile.File, *Config});
  }
  for (StringRef Path : Unmatched)
    Result.Failures.push_back({Path.str(), "the database has no entry for it"});
  return Result;
}

Expected<Project> loadProject(const Selection &Wanted) {
  bool HasDatabase = !Wanted.Build.empty();
  std::string Database = databasePath(HasDatabase ? Wanted.Build : ".");
  Expected<std::vector<Entry>> Entries =
      HasDatabase ? readDatabase(Database) : entriesForFlags(Wanted);
  if (!Entries)
    return Entries.takeError();

  std::vector<std::string> Drivers = Wanted.QueryDrivers;
  if (!HasDatabase && !Wanted.Flags.empty() && fs::can_execute(Wanted.Flags[0]))
    Drivers.push_back(Wanted.Flags[0]);
  for (std::string &Driver : Drivers) {
    if (!fs::can_execute(Driver))
      return makeError("--query-driver: '" + Driver +
                       "' is not the path of a program");
    Driver = absolutePath(Driver);
  }
  Toolchains Tools(llvm::sys::path::parent_path(Database), *Entries, Drivers);

  Project Result = selectUnits(Wanted, *Entries, Tools);
  if (Result.Units.empty() && Result.Failures.empty())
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
      All.push_back({canonicalPath(U.File), *Reason});
  sortFailures(All);
  return All;
}

bool Project::usesGcc() const {
  return llvm::any_of(Configurations, [](const Configuration &Config) {
    return Config.BuiltWith == Compiler::Gcc;
  });
}

} // namespace clang::embedded_align::tool
