#include "checks/base/SharedOptions.h"
#include "checks/model/Promises.h"
#include "checks/model/device/table/Table.h"
#include "checks/svd/SvdFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::embedded_align {
namespace {

constexpr StringRef Shared = "embedded-align";

// In the order of the enumerators.
constexpr StringRef CertaintyNames[] = {"assumed", "possible", "certain"};
constexpr StringRef ToggleNames[] = {"default", "true", "false"};
constexpr StringRef BooleanNames[] = {"false", "true"};

constexpr std::pair<StringRef, bool Settings::*> Switches[] = {
    {"StrictAlignment", &Settings::StrictAlignment},
    {"StrictSvd", &Settings::StrictSvd},
    {"AapcsBitfieldWidth", &Settings::AapcsBitfieldWidth},
    {"AapcsBitfieldLoad", &Settings::AapcsBitfieldLoad},
    {"FineGrainedBitfieldAccesses", &Settings::FineGrainedBitfieldAccesses}};

/// Reads options, and makes a bad value an error: clang-tidy's own readers only
/// warn, which leaves the run looking clean.
class OptionReader : public tidy::ClangTidyCheck::OptionsView {
public:
  OptionReader(StringRef Prefix, tidy::ClangTidyContext &Context)
      : OptionsView(Prefix, Context.getOptions().CheckOptions, &Context),
        Prefix(Prefix), Context(Context) {}

  /// Sets \p Value to the position of the option's text among \p Choices.
  template <typename T>
  void readChoice(StringRef Name, ArrayRef<StringRef> Choices, T &Value) {
    std::optional<StringRef> Text = get(Name);
    if (!Text)
      return;
    const auto *Found = find_if(Choices, [&](StringRef Choice) {
      return Choice.equals_insensitive(Text->trim());
    });
    if (Found != Choices.end())
      Value = static_cast<T>(Found - Choices.begin());
    else
      Context.configurationDiag(
          "invalid value '%0' for option '%1.%2'; expected one of: %3",
          DiagnosticIDs::Error)
          << *Text << Prefix << Name << llvm::join(Choices, ", ");
  }

  /// Sets \p Value to what \p Parse makes of the option's text, if it has any.
  template <typename T, typename Parser>
  void readWith(StringRef Name, Parser Parse, T &Value) {
    StringRef Text = get(Name, "").trim();
    if (Text.empty())
      return;
    if (llvm::Error Failure = Parse(Text).moveInto(Value))
      Context.configurationDiag("cannot use option '%0.%1': %2",
                                DiagnosticIDs::Error)
          << Prefix << Name << toString(std::move(Failure));
  }

private:
  StringRef Prefix;
  tidy::ClangTidyContext &Context;
};

} // namespace

static Expected<std::vector<std::string>> parsePatterns(StringRef Text) {
  SmallVector<StringRef> Entries;
  llvm::SplitString(Text, Entries, ";, \t\r\n");
  std::vector<std::string> Patterns;
  for (StringRef Entry : Entries) {
    Patterns.push_back(Entry.lower());
    if (auto Glob = llvm::GlobPattern::create(Patterns.back()); !Glob)
      return llvm::createStringError("in '" + Entry + "', " +
                                     toString(Glob.takeError()));
  }
  return Patterns;
}

/// Whether the .clang-tidy in \p Folder gives \p Option the value \p Name.
static bool namesFile(StringRef Folder, StringRef Option, StringRef Name) {
  auto Text = llvm::MemoryBuffer::getFile(Folder + "/.clang-tidy");
  if (!Text)
    return false;
  // The host has already reported what is wrong with the file.
  auto Options = tidy::parseConfigurationWithDiags(
      **Text, [](const llvm::SMDiagnostic &) {});
  return Options &&
         StringRef(
             Options->CheckOptions.lookup((Shared + "." + Option).str()).Value)
                 .trim() == Name;
}

/// The file that the value \p Name of \p Option means. A check is not told
/// where an option came from, so the .clang-tidy is looked for as clang-tidy
/// does it.
static std::string locateFile(StringRef Option, StringRef Name,
                              const tidy::ClangTidyContext &Context) {
  if (path::is_absolute(Name))
    return Name.str();
  SmallString<256> Source = Context.getCurrentFile();
  if (!path::is_absolute(Source) && !Context.getCurrentBuildDirectory().empty())
    Source = Context.getCurrentBuildDirectory() + "/" + Source.str().str();
  if (fs::make_absolute(Source))
    return Name.str();
  path::remove_dots(Source, /*remove_dot_dot=*/true);

  // An option from the command line has no folder of its own, and a host may
  // have left the one that it was started in.
  std::string Nearest;
  for (StringRef Folder = path::parent_path(Source); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    std::string Candidate = (Folder + "/" + Name).str();
    if (namesFile(Folder, Option, Name))
      return Candidate;
    if (Nearest.empty() && fs::exists(Candidate))
      Nearest = Candidate;
  }
  return Nearest.empty() || fs::exists(Name) ? Name.str() : Nearest;
}

static Expected<std::shared_ptr<const Svd>> loadSvdFile(StringRef Path,
                                                        bool IsStrict) {
  Expected<std::shared_ptr<const Svd>> Device =
      loadSvd(Path, CacheFolder::ofProcess());
  if (!Device)
    return llvm::createFileError(Path, Device.takeError());
  if (IsStrict && !(*Device)->Oddities.empty())
    return llvm::createFileError(
        Path, llvm::createStringError(llvm::join((*Device)->Oddities, "; ")));
  return Device;
}

static Expected<std::string> loadTable(StringRef Path) {
  if (fs::exists(Path) && !fs::is_regular_file(Path))
    return llvm::createFileError(
        Path, llvm::createStringError("it is not a regular file"));
  // So it is mapped, and one that is too large is never read.
  auto Text = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!Text)
    return llvm::createFileError(Path, Text.getError());
  if (llvm::Error Failure = validateTable((*Text)->getBuffer()))
    return llvm::createFileError(Path, std::move(Failure));
  return (*Text)->getBuffer().str();
}

Settings readSharedOptions(tidy::ClangTidyContext &Context) {
  OptionReader Options(Shared, Context);
  Settings Values;
  Options.readChoice("Compiler", CompilerNames, Values.BuiltWith);
  Options.readChoice("MinimumCertainty", CertaintyNames,
                     Values.MinimumCertainty);
  Options.readChoice("StrictVolatileBitfields", ToggleNames,
                     Values.StrictVolatileBitfields);
  for (auto [Name, Switch] : Switches)
    Options.readChoice(Name, BooleanNames, Values.*Switch);
  Options.readWith("Aligned", parsePromises, Values.Aligned);
  Values.DumpFunction = Options.get("DumpFunction", "").trim();
  Options.readWith("Regions", parseRegions, Values.Regions);
  Options.readWith("WriteOneToClear", parsePatterns, Values.WriteOneToClear);
  Options.readWith(
      "SvdFile",
      [&](StringRef Name) {
        return loadSvdFile(locateFile("SvdFile", Name, Context),
                           Values.StrictSvd);
      },
      Values.Device);
  Options.readWith(
      "RegisterTable",
      [&](StringRef Name) {
        return loadTable(locateFile("RegisterTable", Name, Context));
      },
      Values.RegisterTable);
  return Values;
}

void storeSharedOptions(const Settings &Values, tidy::ClangTidyContext &Context,
                        tidy::ClangTidyOptions::OptionMap &Out) {
  OptionReader Options(Shared, Context);
  Options.store(Out, "Compiler", CompilerNames[unsigned(Values.BuiltWith)]);
  Options.store(Out, "MinimumCertainty",
                CertaintyNames[unsigned(Values.MinimumCertainty)]);
  Options.store(Out, "StrictVolatileBitfields",
                ToggleNames[unsigned(Values.StrictVolatileBitfields)]);
  for (auto [Name, Switch] : Switches)
    Options.store(Out, Name, llvm::toStringRef(Values.*Switch));
  for (StringRef Name : {"Aligned", "DumpFunction", "Regions",
                         "WriteOneToClear", "SvdFile", "RegisterTable"})
    Options.store(Out, Name, Options.get(Name, ""));
}

bool readSwitch(tidy::ClangTidyContext &Context, StringRef Check,
                StringRef Name) {
  bool Value = false;
  OptionReader(Check, Context).readChoice(Name, BooleanNames, Value);
  return Value;
}

} // namespace clang::embedded_align
