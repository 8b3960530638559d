#include "utils/hosts/GccCommands.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "utils/embedded-align/project/EntryTranslator.h"
#include "utils/embedded-align/project/gcc/emulation/Dialect.h"
#include "utils/embedded-align/project/vendor/Vendor.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <mutex>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::embedded_align {

using namespace tool;

namespace {

/// One database, whose entries decide which drivers may run.
struct OpenDatabase {
  OpenDatabase(StringRef Build, ArrayRef<Entry> Entries, const Words &Drivers)
      : Tools(Build, Entries, Drivers) {}

  Toolchains Tools;
  std::deque<Configuration> Configurations;
  EntryTranslator Commands{Tools, Configurations};
  llvm::sys::TimePoint<> Written;
};

} // namespace

static std::mutex Mutex;
static llvm::StringMap<std::unique_ptr<OpenDatabase>> Sessions;
/// What the build tells the checks of each file.
static llvm::StringMap<tidy::ClangTidyOptions::OptionMap> BuildOptions;

/// Neither host says which database it has read, so this looks where they do.
/// A `.clangd` can name any other, and marks the project just as well.
static std::string findBuild(StringRef File, const HostFlags &Given) {
  std::string Start = Given.Build.empty() ? path::parent_path(File).str()
                                          : absolutePath(Given.Build);
  for (StringRef Up = Start; !Up.empty(); Up = path::parent_path(Up)) {
    if (fs::exists(databasePath(Up)) || fs::exists(Up + "/.clangd"))
      return path::parent_path(databasePath(Up)).str();
    if (fs::exists(Up + "/build/compile_commands.json"))
      return (Up + "/build").str();
  }
  return Start;
}

/// As in clangd, `*` stays within a folder and `**` does not.
static bool matchesGlob(StringRef Glob, StringRef Path) {
  std::string Pattern = "^";
  while (!Glob.empty()) {
    if (Glob.consume_front("**"))
      Pattern += ".*";
    else if (Glob.consume_front("*"))
      Pattern += "[^/]*";
    StringRef Literal = Glob.take_until([](char C) { return C == '*'; });
    Pattern += llvm::Regex::escape(Literal);
    Glob = Glob.substr(Literal.size());
  }
  return llvm::Regex(Pattern + "$").match(Path);
}

static Words vouchedFor(StringRef Program, StringRef Directory,
                        const HostFlags &Given) {
  SmallString<256> Path(absolutePath(Program, Directory));
  path::remove_dots(Path, /*remove_dot_dot=*/true);
  Words Drivers;
  for (StringRef Driver : Given.QueryDrivers) {
    if (!Driver.contains('*') && fs::can_execute(Driver))
      Drivers.push_back(absolutePath(Driver));
    else if (matchesGlob(Driver, Path) && fs::can_execute(Path))
      Drivers.emplace_back(Path);
  }
  return Drivers;
}

static OpenDatabase &sessionFor(const Entry &Compile, const Words &Drivers,
                                const HostFlags &Given) {
  std::string Build = findBuild(Compile.File, Given);
  std::string Database = databasePath(Build);
  fs::file_status Status;
  bool Exists = !fs::status(Database, Status);
  std::unique_ptr<OpenDatabase> &Known =
      Sessions[Build + '\0' + llvm::join(Drivers, StringRef("\0", 1))];
  if (Known && Known->Written == Status.getLastModificationTime())
    return *Known;
  std::vector<Entry> Entries;
  // The host reports a database that does not parse.
  if (Exists)
    consumeError(readDatabase(Database).moveInto(Entries));
  Entries.push_back(Compile);
  Known = std::make_unique<OpenDatabase>(Build, Entries, Drivers);
  Known->Written = Status.getLastModificationTime();
  return *Known;
}

/// The command of \p Config for the file of \p Original.
static Words commandFor(const Configuration &Config, const Entry &Original) {
  Words Command = Config.Command;
  // clangd compiles a header with the flags of a source file.
  if (path::extension(Original.File).starts_with(".h") ||
      llvm::is_contained(Original.Command, Command.back() + "-header"))
    Command.back() += "-header";
  llvm::copy_if(Original.Command, std::back_inserter(Command),
                [](StringRef W) { return W.starts_with("-resource-dir="); });
  Command.push_back(Original.File);
  return Command;
}

/// Clang's flags for the width of a bit-field access, which no check can see.
static tidy::ClangTidyOptions::OptionMap bitFieldOptions(const Words &Command) {
  std::vector<Flag> Flags = parseFlags(ArrayRef(Command).drop_front()).Flags;
  tidy::ClangTidyOptions::OptionMap Options;
  auto Follow = [&](StringRef Option, StringRef Name) {
    if (std::optional<bool> IsOn =
            lastOf(Flags, ("-f" + Name).str(), ("-fno-" + Name).str()))
      Options[("embedded-align." + Option).str()] = llvm::toStringRef(*IsOn);
  };
  Follow("AapcsBitfieldWidth", "aapcs-bitfield-width");
  Follow("AapcsBitfieldLoad", "aapcs-bitfield-load");
  Follow("FineGrainedBitfieldAccesses", "fine-grained-bitfield-accesses");
  return Options;
}

bool isGcc(StringRef Program) {
  return compilerNamed(Program) == Compiler::Gcc;
}

std::pair<std::string, Words> buildOf(const tooling::CompileCommand &Command,
                                      const HostFlags &Given) {
  std::string Directory = absolutePath(Command.Directory);
  Entry Compile{Directory, absolutePath(Command.Filename, Directory),
                Command.CommandLine};
  Words Plain = expectedToOptional(plainCommand(Compile)).value_or(Words());
  return {findBuild(Compile.File, Given),
          Plain.empty() ? Words()
                        : vouchedFor(Plain.front(), Directory, Given)};
}

void translateIfGcc(tooling::CompileCommand &Command, const HostFlags &Given) {
  std::string Directory = absolutePath(Command.Directory);
  Entry Compile{Directory, absolutePath(Command.Filename, Directory),
                Command.CommandLine};
  if (Compile.Command.empty())
    return;
  Words Plain =
      expectedToOptional(plainCommand(Compile)).value_or(Compile.Command);
  const std::string &Program = Plain.front();
  Words Drivers = vouchedFor(Program, Directory, Given);

  std::lock_guard<std::mutex> Lock(Mutex);
  std::string File = canonicalPath(Compile.File);
  BuildOptions[File] = bitFieldOptions(Plain);
  // `compdb` has translated a command that has a vendor's mark.
  bool IsVendors = vendorNamed(Program) ||
                   vendorOf(parseFlags(ArrayRef(Plain).drop_front()).Flags);
  if (!IsVendors && !isGcc(Program) && Drivers.empty())
    return;
  OpenDatabase &Project = sessionFor(Compile, Drivers, Given);
  if (!IsVendors &&
      expectedToOptional(Project.Tools.identify(Program)) != Compiler::Gcc)
    return;
  Expected<const Configuration *> Config = Project.Commands.translate(Compile);
  if (!Config) {
    Dialect Untranslated;
    Untranslated.Problem = toString(Config.takeError());
    Command.CommandLine.insert(Command.CommandLine.begin() + 1,
                               Untranslated.asFlag());
  } else if (*Config) {
    Command.CommandLine = commandFor(**Config, Compile);
    for (const auto &[Name, Value] : (*Config)->checkOptions())
      BuildOptions[File][Name] = Value;
  }
}

void realSetCurrentFile(tidy::ClangTidyContext &,
                        StringRef File) asm("__real_" SET_CURRENT_FILE);
void setCurrentFile(tidy::ClangTidyContext &,
                    StringRef File) asm("__wrap_" SET_CURRENT_FILE);

/// Both hosts read a file's options here, just before they make its checks.
/// What `.clang-tidy` says comes before what the build does.
void setCurrentFile(tidy::ClangTidyContext &Context, StringRef File) {
  realSetCurrentFile(Context, File);
  auto &Options = const_cast<tidy::ClangTidyOptions &>(Context.getOptions());
  std::lock_guard<std::mutex> Lock(Mutex);
  for (const auto &Option : BuildOptions.lookup(canonicalPath(File)))
    Options.CheckOptions.try_emplace(Option.getKey(), Option.getValue());
}

} // namespace clang::embedded_align
