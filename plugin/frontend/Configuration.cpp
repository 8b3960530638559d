#include "plugin/frontend/Configuration.h"
#include "checks/registry/Module.h"
#include "clang-tidy/GlobList.h"
#include "clang/Basic/CodeGenOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align {

bool enablesAnyCheck(StringRef Checks) {
  static const tidy::ClangTidyCheckFactories Ours = [] {
    tidy::ClangTidyCheckFactories Factories;
    addChecks(Factories, {});
    return Factories;
  }();
  tidy::GlobList Globs(Checks);
  return llvm::any_of(
      Ours, [&](const auto &Check) { return Globs.contains(Check.getKey()); });
}

namespace {

/// What a list of globs says of our checks by name. `*` and `-*` name no check.
struct NamedChecks {
  explicit NamedChecks(const tidy::ClangTidyOptions &Options) {
    std::string Written = Options.Checks.value_or("");
    SmallVector<StringRef> Globs;
    llvm::SplitString(Written, Globs, ",\n");
    for (StringRef Glob : Globs) {
      Glob = Glob.trim();
      bool Disables = Glob.consume_front("-");
      Glob = Glob.trim();
      // The text before the first wildcard rules out most globs of a long list
      // without compiling them.
      StringRef Start = Glob.split('*').first.take_front(Prefix.size());
      if (Glob == "*" || !Prefix.starts_with(Start) || !enablesAnyCheck(Glob))
        continue;
      if (Disables)
        Disabled += (",-" + Glob).str();
      else
        EnablesSome = true;
    }
  }

  bool empty() const { return !EnablesSome && Disabled.empty(); }

  static constexpr StringRef Prefix = "embedded-align";
  bool EnablesSome = false;
  /// Each glob with ",-" before it.
  std::string Disabled;
};

/// Finds `.clang-tidy` files as clang-tidy does, and keeps the first syntax
/// error instead of printing it.
class ConfigurationFinder : public tidy::FileOptionsProvider {
public:
  explicit ConfigurationFinder(llvm::vfs::FileSystem &Files)
      : FileOptionsProvider({}, {}, {}, &Files) {
    ConfigHandlers.front().second = [this](llvm::MemoryBufferRef Text) {
      Expected<tidy::ClangTidyOptions> Parsed = parseOptions(Text);
      if (Parsed)
        return *Parsed;
      std::string Problem = toString(Parsed.takeError());
      if (FirstError.empty())
        FirstError = Problem;
      return tidy::ClangTidyOptions();
    };
  }

  /// Options with the paths of their files, the outermost first.
  using Chain = std::vector<OptionsSource>;

  /// What governs \p File, which is absolute, in a project at one of \p
  /// Folders.
  Chain find(StringRef File, ArrayRef<std::string> Folders);

  std::string FirstError;

private:
  Chain above(const Twine &File) {
    Chain Found;
    addRawFileOptions(File.str(), Found);
    return Found;
  }
  Chain ofProject(StringRef Folder);
};

} // namespace

Expected<tidy::ClangTidyOptions> parseOptions(llvm::MemoryBufferRef Text) {
  std::string Problem;
  auto Parsed = tidy::parseConfigurationWithDiags(
      Text, [&](const llvm::SMDiagnostic &Found) {
        if (Problem.empty() && Found.getKind() == llvm::SourceMgr::DK_Error)
          Problem = llvm::formatv("{0}:{1}:{2}: {3}", Found.getFilename(),
                                  Found.getLineNo(), Found.getColumnNo() + 1,
                                  Found.getMessage());
      });
  if (!Parsed && Problem.empty())
    Problem = llvm::formatv("{0}: {1}", Text.getBufferIdentifier(),
                            Parsed.getError().message());
  if (!Problem.empty())
    return llvm::createStringError("invalid configuration: " + Problem);
  for (StringRef Option : FileOptions)
    if (auto File = Parsed->CheckOptions.find(Option);
        File != Parsed->CheckOptions.end())
      if (StringRef Name = StringRef(File->second.Value).trim();
          !Name.empty() && !path::is_absolute(Name))
        File->second.Value =
            (path::parent_path(Text.getBufferIdentifier()) + "/" + Name).str();
  return *Parsed;
}

SmallVector<StringRef> filesNamedBy(const tidy::ClangTidyOptions &Options) {
  // Paths have been made absolute, and no other value starts with a slash.
  SmallVector<StringRef> Files;
  // LLVM 19 would bind a copy of each value in `auto &[Name, Setting]`.
  for (const auto &Option : Options.CheckOptions)
    if (StringRef Value = StringRef(Option.getValue().Value).trim();
        Option.getKey().starts_with(NamedChecks::Prefix) &&
        path::is_absolute(Value))
      Files.push_back(Value);
  return Files;
}

static bool speaksOfUs(const ConfigurationFinder::OptionsSource &Source) {
  return !NamedChecks(Source.first).empty() ||
         llvm::any_of(Source.first.CheckOptions.keys(), [](StringRef Name) {
           return Name.starts_with(NamedChecks::Prefix);
         });
}

/// Whether the configuration file \p Source lies in a folder above \p Path.
static bool isAbove(const ConfigurationFinder::OptionsSource &Source,
                    StringRef Path) {
  return Path.consume_front(path::parent_path(Source.second).rtrim('/')) &&
         Path.starts_with("/");
}

/// The top source folder, if \p Folder is the top of a CMake build.
static std::string cmakeSourcesOf(StringRef Folder,
                                  llvm::vfs::FileSystem &Files) {
  auto Cache = Files.getBufferForFile(Folder + "/CMakeCache.txt");
  if (!Cache)
    return "";
  StringRef Rest =
      (*Cache)->getBuffer().split("\nCMAKE_HOME_DIRECTORY:INTERNAL=").second;
  return Rest.split('\n').first.rtrim('\r').str();
}

ConfigurationFinder::Chain ConfigurationFinder::ofProject(StringRef Folder) {
  // A file that turns all checks off is there for generated code.
  auto Usable = [](const Chain &Found) {
    tidy::ClangTidyOptions Merged;
    for (const OptionsSource &Source : Found)
      Merged.mergeWith(Source.first, 0);
    enableChecksByDefault(Merged);
    return llvm::any_of(Found, speaksOfUs) && enablesAnyCheck(*Merged.Checks);
  };
  for (; !Folder.empty(); Folder = path::parent_path(Folder)) {
    if (std::string Top = cmakeSourcesOf(Folder, *FS); path::is_absolute(Top))
      if (Chain Found = above(Top + "/."); Usable(Found))
        return Found;
    if (FS->exists(Folder + "/.clang-tidy"))
      if (Chain Found = above(Folder + "/."); Usable(Found))
        return Found;
  }
  return {};
}

ConfigurationFinder::Chain
ConfigurationFinder::find(StringRef File, ArrayRef<std::string> Folders) {
  Chain Own = above(File), Project;
  std::string OwnError = std::exchange(FirstError, "");
  for (StringRef Folder : Folders)
    if (Project.empty())
      Project = ofProject(Folder);
  // What lies above both the project and the file is not the file's own.
  auto IsOwn = [&](const OptionsSource &Source) {
    return speaksOfUs(Source) && !isAbove(Source, Project.back().second);
  };
  bool Borrows = !Project.empty() && !isAbove(Project.back(), File) &&
                 llvm::none_of(Own, IsOwn);
  // A broken file may be the one that was meant to apply.
  if (!OwnError.empty() || (!Borrows && llvm::any_of(Own, speaksOfUs)))
    FirstError = OwnError;
  return Borrows ? Project : Own;
}

/// Adds the globs of \p Overrides to those of \p Options, whose defaults are
/// settled first. Names alone, where nothing else names a check, choose.
static void applyOverrides(tidy::ClangTidyOptions &Options,
                           const tidy::ClangTidyOptions &Overrides,
                           unsigned Order) {
  if (Overrides.Checks &&
      !(NamedChecks(Options).empty() && NamedChecks(Overrides).EnablesSome))
    enableChecksByDefault(Options);
  Options.mergeWith(Overrides, Order);
}

Expected<tidy::ClangTidyOptions> readOptions(StringRef File,
                                             llvm::vfs::FileSystem &Files,
                                             const OptionLayers &Layers) {
  tidy::ClangTidyOptions Options = Layers.Defaults;
  unsigned Order = 0;
  if (!Layers.ConfigFile ||
      Layers.ConfigFile->InheritParentConfig.value_or(false)) {
    SmallString<256> Path = File;
    if (std::error_code Code = Files.makeAbsolute(Path))
      return llvm::createFileError(File, Code);
    path::remove_dots(Path, /*remove_dot_dot=*/true);
    std::vector<std::string> Folders = Layers.ProjectFolders;
    if (auto Here = Files.getCurrentWorkingDirectory()) {
      SmallString<256> Folder(*Here);
      path::remove_dots(Folder, /*remove_dot_dot=*/true);
      Folders.emplace(Folders.begin(), Folder);
    }
    ConfigurationFinder Finder(Files);
    for (const auto &[Found, Source] : Finder.find(Path, Folders))
      Options.mergeWith(Found, ++Order);
    if (!Finder.FirstError.empty())
      return llvm::createStringError(Finder.FirstError);
  }
  if (Layers.ConfigFile)
    Options.mergeWith(*Layers.ConfigFile, ++Order);
  applyOverrides(Options, Layers.Overrides, ++Order);

  for (const auto &Filter :
       {Options.HeaderFilterRegex, Options.ExcludeHeaderFilterRegex})
    if (std::string Why;
        Filter && !Filter->empty() && !llvm::Regex(*Filter).isValid(Why))
      return llvm::createStringError("invalid configuration: header filter '" +
                                     *Filter + "': " + Why);
  return Options;
}

void enableChecksByDefault(tidy::ClangTidyOptions &Options) {
  NamedChecks Named(Options);
  if (Named.EnablesSome)
    return;
  Options.Checks = "embedded-align-*" + Named.Disabled;
  // It was written for other checks, and must not start to fail the build.
  Options.WarningsAsErrors = "";
}

void describeCodeGen(const CodeGenOptions &Flags,
                     tidy::ClangTidyOptions &Options) {
  auto Set = [&](StringRef Name, bool Value) {
    Options.CheckOptions[Name] = llvm::toStringRef(Value);
  };
  Set("embedded-align.AapcsBitfieldWidth", Flags.AAPCSBitfieldWidth);
  Set("embedded-align.AapcsBitfieldLoad", Flags.ForceAAPCSBitfieldLoad);
  Set("embedded-align.FineGrainedBitfieldAccesses",
      Flags.FineGrainedBitfieldAccesses);
}

} // namespace clang::embedded_align
