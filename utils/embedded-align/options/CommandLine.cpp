#include "utils/embedded-align/options/CommandLine.h"
#include "checks/support/CacheFolder.h"
#include "plugin/frontend/Configuration.h"
#include "utils/embedded-align/project/ide/Build.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace cl = llvm::cl;

namespace clang::embedded_align::tool {
namespace {

constexpr StringRef Overview = R"(alignment and access width in firmware

  embedded-align check -p build               a project, from its database
  embedded-align check uart.c -- FLAGS        files, with Clang's flags
  embedded-align check uart.c -- GCC FLAGS    files, with a GCC and its flags
  embedded-align explain --elf=F --pc=ADDR    a fault; -p build finds its buffer

The exit status is 0 if all is clean, 1 for findings or an exceeded budget, and
2 if some of the job could not be done.
)";

enum class When { Auto, Always, Never };

cl::SubCommand Check("check", "Report hazards");
cl::SubCommand Size("size", "Measure what packing costs each function");
cl::SubCommand Layout("layout", "Show where the members of structs lie");
cl::SubCommand Diff("diff", "Compare the sizes of two builds");
cl::SubCommand Compdb("compdb",
                      "Translate a database for clang-tidy and clangd");
cl::SubCommand Explain("explain", "Trace the address of a fault or of a line");
cl::SubCommandGroup Judging{&Check, &Explain};
cl::SubCommandGroup Analysing{&Check, &Size, &Layout, &Explain};
cl::SubCommandGroup Selecting{&Check, &Size, &Layout, &Compdb, &Explain};
cl::SubCommandGroup Reporting{&Check, &Size, &Layout, &Diff};
cl::OptionCategory Ours("Options");

cl::list<std::string> Paths(cl::Positional,
                            cl::desc("[FILE or FOLDER...] [-- FLAGS]"),
                            cl::sub(Selecting), cl::cat(Ours));
cl::list<std::string> Builds(cl::Positional, cl::desc("OLD NEW"), cl::sub(Diff),
                             cl::cat(Ours));
cl::opt<std::string>
    Build("p", cl::value_desc("build"),
          cl::desc("compile_commands.json, a project file of Keil, IAR or "
                   "Eclipse, their folder, or a build log"),
          cl::sub(Selecting), cl::cat(Ours));
cl::opt<std::string> ConfigurationName(
    "configuration", cl::value_desc("name"),
    cl::desc("The target of a project file (default: the first)"),
    cl::sub(Selecting), cl::cat(Ours));
cl::list<std::string> Exclude("exclude", cl::value_desc("glob"),
                              cl::desc("Leave out these files and folders"),
                              cl::sub(Selecting), cl::cat(Ours));
cl::list<std::string> QueryDrivers(
    "query-driver", cl::value_desc("path"),
    cl::desc("Ask this compiler about the entries that use one of its name"),
    cl::sub(Selecting), cl::cat(Ours));
cl::list<std::string>
    ExtraArguments("extra-arg", cl::value_desc("flag"),
                   cl::desc("Add this to the end of each compile command"),
                   cl::sub(Selecting), cl::cat(Ours));
cl::opt<std::string>
    Cpu("cpu", cl::value_desc("core"),
        cl::desc("Judge the build as if it were for this core"),
        cl::sub(Selecting), cl::cat(Ours));
cl::opt<std::string>
    CachePath("cache-dir", cl::value_desc("folder"),
              cl::desc("Keep the cache here, and not under $XDG_CACHE_HOME"),
              cl::sub(Selecting), cl::cat(Ours));
cl::opt<bool> NoCache("no-cache", cl::desc("Neither read nor write the cache"),
                      cl::sub(Selecting), cl::cat(Ours));
cl::opt<unsigned>
    Jobs("j", cl::Prefix, cl::value_desc("threads"),
         cl::desc("How many files at once (default: one per core)"),
         cl::sub(Analysing), cl::cat(Ours));

cl::opt<Format> Style(
    "format", cl::desc("The form of the report"), cl::init(Format::Text),
    cl::values(clEnumValN(Format::Text, "text", "For a terminal (default)"),
               clEnumValN(Format::Json, "json", "For scripts"),
               clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
               clEnumValN(Format::Github, "github",
                          "GitHub Actions annotations"),
               clEnumValN(Format::Html, "html", "One self-contained page")),
    cl::sub(Reporting), cl::cat(Ours));
cl::opt<std::string>
    Output("o", cl::value_desc("path"), cl::init("-"),
           cl::desc("The file to write; for compdb, the folder"),
           cl::sub(Reporting), cl::sub(Compdb), cl::cat(Ours));
cl::opt<When> Colour(
    "color", cl::desc("When to colour text"), cl::init(When::Auto),
    cl::values(clEnumValN(When::Auto, "auto",
                          "On a terminal, unless NO_COLOR is set"),
               clEnumValN(When::Always, "always", "Also in a file or a pipe"),
               clEnumValN(When::Never, "never", "Nowhere")),
    cl::sub(Reporting), cl::sub(Explain), cl::cat(Ours));

cl::opt<std::string>
    Checks("checks", cl::value_desc("globs"),
           cl::desc("Add these to the Checks of the configuration"),
           cl::sub(Check), cl::cat(Ours));
cl::opt<bool>
    AllowEmpty("allow-empty",
               cl::desc("Succeed if no file or no check is left to run"),
               cl::sub(Check), cl::cat(Ours));
cl::opt<std::string>
    ConfigFile("config-file", cl::value_desc("file"),
               cl::desc("Read this in place of the .clang-tidy files"),
               cl::sub(Judging), cl::cat(Ours));
cl::list<std::string>
    CheckOptions("option", cl::value_desc("name=value"),
                 cl::desc("Set an option of the checks for every file"),
                 cl::sub(Judging), cl::cat(Ours));
cl::opt<std::string> SvdPath("svd", cl::value_desc("file"),
                             cl::desc("The CMSIS-SVD file of the device"),
                             cl::sub(Judging), cl::cat(Ours));

cl::opt<std::string> Elf("elf", cl::value_desc("file"),
                         cl::desc("The linked image"), cl::sub(Judging),
                         cl::cat(Ours));

cl::opt<std::string> Pc("pc", cl::value_desc("hex"),
                        cl::desc("The address of the instruction that faulted"),
                        cl::sub(Explain), cl::cat(Ours));
cl::opt<std::string> Lr("lr", cl::value_desc("hex"),
                        cl::desc("The return address at the fault"),
                        cl::sub(Explain), cl::cat(Ours));
cl::opt<std::string> DataAddress("address", cl::value_desc("hex"),
                                 cl::desc("The address that was accessed"),
                                 cl::sub(Explain), cl::cat(Ours));
cl::opt<std::string> Cfsr("cfsr", cl::value_desc("hex"),
                          cl::desc("The fault status of a Cortex-M"),
                          cl::sub(Explain), cl::cat(Ours));
cl::opt<std::string> Mcause("mcause", cl::value_desc("hex"),
                            cl::desc("The trap cause of a RISC-V core"),
                            cl::sub(Explain), cl::cat(Ours));

cl::opt<bool> Brief(
    "brief",
    cl::desc("Print a cause's first findings, and count the rest (default on a "
             "terminal)"),
    cl::sub(Check), cl::cat(Ours));
cl::opt<bool> EveryFinding("all",
                           cl::desc("Print every finding, also on a terminal"),
                           cl::sub(Check), cl::cat(Ours));

cl::opt<bool> Fix("fix", cl::desc("Apply the fixes that are safe"),
                  cl::sub(Check), cl::cat(Ours));
cl::opt<bool>
    FixNotes("fix-notes",
             cl::desc("Also apply the fixes that are offered on notes"),
             cl::sub(Check), cl::cat(Ours));
cl::opt<std::string> BaselineToRead(
    "baseline", cl::value_desc("file"),
    cl::desc("Report only findings that this baseline does not accept"),
    cl::sub(Check), cl::cat(Ours));
cl::opt<std::string> BaselineToWrite("write-baseline", cl::value_desc("file"),
                                     cl::desc("Accept all present findings"),
                                     cl::sub(Check), cl::cat(Ours));

cl::opt<bool> NoPreambles("no-preambles", cl::Hidden,
                          cl::desc("Parse every header anew for each file"),
                          cl::sub(Check), cl::cat(Ours));
cl::opt<bool> Statistics(
    "print-statistics",
    cl::desc("Say how many files were parsed, and how many were not"),
    cl::sub(Check), cl::cat(Ours));
cl::alias PreambleStatistics("preamble-stats", cl::Hidden,
                             cl::aliasopt(Statistics));

cl::opt<std::string> Unpack("unpack", cl::value_desc("struct"),
                            cl::desc("Compare with this struct unpacked"),
                            cl::sub(Size), cl::cat(Ours));
cl::opt<bool> NoPic("no-pic", cl::desc("Compare with position-dependent code"),
                    cl::sub(Size), cl::cat(Ours));
cl::opt<bool> All("all", cl::desc("Also list functions with nothing to gain"),
                  cl::sub(Size), cl::cat(Ours));
cl::opt<unsigned> MaxDelta("max-delta", cl::value_desc("bytes"),
                           cl::desc("Fail if a function's delta is larger"),
                           cl::sub(Size), cl::cat(Ours));

cl::list<std::string>
    Structs("struct", cl::value_desc("name"),
            cl::desc("Show only this struct, by tag or typedef"),
            cl::sub(Layout), cl::cat(Ours));

cl::opt<std::string>
    MaxGrowth("max-growth", cl::value_desc("bytes or percent%"),
              cl::desc("Fail if the code as a whole grows by more"),
              cl::sub(Diff), cl::cat(Ours));

} // namespace

static Error parseArguments(ArrayRef<const char *> Arguments) {
  for (cl::SubCommand *Sub : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(Ours, *Sub);
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "embedded-align " EMBEDDED_ALIGN_VERSION " (LLVM " LLVM_VERSION_STRING
          ")\n";
  });
  // Given a stream, the parser returns on an error instead of exiting with 1.
  if (!cl::ParseCommandLineOptions(Arguments.size(), Arguments.data(), Overview,
                                   &llvm::errs()))
    return makeError("invalid command line");
  return Error::success();
}

static Expected<Subcommand> chosenSubcommand() {
  // In the order of the enumerators.
  const cl::SubCommand *Subs[] = {&Check, &Size,   &Layout,
                                  &Diff,  &Compdb, &Explain};
  for (auto [Index, Sub] : llvm::enumerate(Subs))
    if (*Sub)
      return static_cast<Subcommand>(Index);
  return makeError(
      "expected check, size, layout, diff, compdb or explain; see --help");
}

static Error readSelection(ArrayRef<const char *> AfterDashes,
                           Selection &Input) {
  if (Diff) {
    Input.Paths = Builds;
    if (Builds.size() != 2 || !AfterDashes.empty())
      return makeError("diff takes two files: OLD NEW");
    return Error::success();
  }
  // An image can be asked without its sources.
  if (Explain && !Pc.empty() && Build.empty() && AfterDashes.empty() &&
      Paths.empty())
    return Error::success();
  if (Build.empty() == AfterDashes.empty())
    return makeError("expected either '-p BUILD_DIR [FILE...]' or "
                     "'FILE... -- FLAGS'");
  if (Error Bad = findBuild(Build).moveInto(Build.getValue()))
    return Bad;
  if (Build.empty() && !ConfigurationName.empty())
    return makeError("--configuration needs a project file: -p FILE");
  Input.Build = Build;
  Input.ConfigurationName = ConfigurationName;
  Input.Paths = Paths;
  Input.QueryDrivers = QueryDrivers;
  Input.ExtraArguments = ExtraArguments;
  if (!Cpu.empty())
    if (Error Bad = CpuOption::named(Cpu).moveInto(Input.Cpu))
      return Bad;
  if (!AfterDashes.empty())
    llvm::append_range(Input.Flags, AfterDashes.drop_front());
  for (const std::string &Pattern : Exclude)
    if (Error Bad = Input.Excluded.add(Pattern))
      return Bad;
  return Error::success();
}

/// Sets \p Options from an `--option`, whose name needs no "embedded-align.".
/// The checks themselves refuse a name or a value that they do not know.
static Error readCheckOption(StringRef Setting,
                             tidy::ClangTidyOptions::OptionMap &Options) {
  auto [Written, Value] = Setting.split('=');
  if (Written.empty() || !Setting.contains('='))
    return makeError("--option takes NAME=VALUE, and not '" + Setting + "'");
  std::string Name =
      ((Written.contains('.') ? "" : "embedded-align.") + Written).str();
  if (StringRef Owner = StringRef(Name).split('.').first;
      Owner != "embedded-align" &&
      (Owner.contains('*') || !enablesAnyCheck(Owner)))
    return makeError("--option: there is no check '" + Owner + "'");
  bool IsPath = llvm::is_contained(FileOptions, Name) && !Value.empty();
  Options[Name] = StringRef(IsPath ? absolutePath(Value) : Value.str());
  return Error::success();
}

/// A misspelt name would run other checks than the user means.
static Error checkGlobs(StringRef Globs) {
  SmallVector<StringRef> Parts;
  llvm::SplitString(Globs, Parts, ", \t\r\n");
  auto Fits = [](StringRef Glob) { return enablesAnyCheck(Glob.ltrim('-')); };
  for (StringRef Glob : Parts)
    if (!Fits(Glob) &&
        (Glob.ltrim('-').starts_with("embedded") || llvm::none_of(Parts, Fits)))
      return makeError("--checks: '" + Glob +
                       "' matches none of the embedded-align-* checks");
  return Error::success();
}

static Expected<std::shared_ptr<const OptionLayers>> readRunOptions() {
  auto Layers = std::make_shared<OptionLayers>();
  if (!Build.empty())
    Layers->ProjectFolders.emplace_back(
        llvm::sys::path::parent_path(canonicalPath(databasePath(Build))));
  Layers->ProjectFolders.push_back(canonicalPath("."));
  if (!ConfigFile.empty()) {
    auto Text = readFile(absolutePath(ConfigFile));
    if (!Text)
      return Text.takeError();
    if (Error Bad = parseOptions(**Text).moveInto(Layers->ConfigFile))
      return Bad;
  }
  if (Error Bad = checkGlobs(Checks))
    return Bad;
  if (!Checks.empty())
    Layers->Overrides.Checks = Checks;
  std::vector<std::string> Settings = CheckOptions;
  if (!SvdPath.empty())
    Settings.push_back((SvdFileOption + "=" + SvdPath).str());
  for (StringRef Setting : Settings)
    if (Error Bad = readCheckOption(Setting, Layers->Overrides.CheckOptions))
      return Bad;
  return Layers;
}

/// A log with the inputs that the command line names, if the run writes a file.
static std::shared_ptr<InputLog> startInputLog() {
  std::vector<std::string> Outputs;
  if (Output != "-" && !Compdb)
    Outputs.push_back(Output);
  if (!BaselineToWrite.empty())
    Outputs.push_back(BaselineToWrite);
  if (Outputs.empty())
    return nullptr;
  auto Inputs = std::make_shared<InputLog>(std::move(Outputs));
  for (const cl::opt<std::string> *Path :
       {&BaselineToRead, &ConfigFile, &SvdPath, &Elf})
    if (!Path->empty())
      Inputs->add(*Path);
  for (const std::string &Path :
       llvm::concat<std::string>(Builds, QueryDrivers))
    Inputs->add(Path);
  if (!Build.empty())
    Inputs->add(databasePath(Build));
  return Inputs;
}

static Error checkCombinations() {
  for (const cl::opt<std::string> *Named :
       {&Output, &BaselineToRead, &BaselineToWrite, &Unpack, &MaxGrowth, &Cpu,
        &ConfigFile, &SvdPath, &CachePath, &Elf})
    if (Named->getNumOccurrences() && Named->empty())
      return makeError("the value of '" + Named->ArgStr + "' is empty");
  if (!Unpack.empty() && NoPic)
    return makeError("--unpack and --no-pic are separate questions; ask one");
  if (!BaselineToWrite.empty() && (Fix || FixNotes || !BaselineToRead.empty()))
    return makeError("--write-baseline goes with neither --baseline nor --fix");
  if (!BaselineToWrite.empty() && Output.getNumOccurrences() &&
      canonicalPath(BaselineToWrite) == canonicalPath(Output))
    return makeError(
        "the report would replace the baseline; give -o another file");
  if (Brief && (EveryFinding || Style != Format::Text))
    return makeError("--brief shortens text, and goes with neither --all nor "
                     "another --format");
  if (!Elf.empty() && !Cpu.empty())
    return makeError("--elf does not go with --cpu: an image has its own core");
  if (Compdb && Output == "-")
    return makeError("compdb needs a folder to write to: -o DIR");
  return Error::success();
}

static Error readGrowthLimit(std::optional<GrowthLimit> &Limit) {
  if (MaxGrowth.empty())
    return Error::success();
  StringRef Text = MaxGrowth;
  Limit = GrowthLimit{0, Text.consume_back("%")};
  if (Text.find_first_not_of(Limit->IsPercent ? "0123456789." : "0123456789") !=
          StringRef::npos ||
      Text.getAsDouble(Limit->Amount) || Limit->Amount > UINT32_MAX)
    return makeError("--max-growth takes bytes, as in 256, or a percentage, "
                     "as in 1.5%, and not '" +
                     MaxGrowth + "'");
  return Error::success();
}

/// Takes the FILE:LINE out of the paths of \p Input, or else reads the
/// registers.
static Error readIncident(Selection &Input, Incident &Asked) {
  for (auto [Given, Value] : {std::pair(&Pc, &Asked.Pc),
                              {&Lr, &Asked.Lr},
                              {&DataAddress, &Asked.Address},
                              {&Cfsr, &Asked.Cfsr},
                              {&Mcause, &Asked.Mcause}}) {
    if (!Given->getNumOccurrences())
      continue;
    StringRef Digits = *Given;
    Digits.consume_front_insensitive("0x");
    if (Digits.getAsInteger(16, Value->emplace()))
      return makeError("--" + Given->ArgStr +
                       " takes a hexadecimal number, and not '" + *Given + "'");
    if (!Asked.Pc || Elf.empty())
      return makeError("a fault needs both --elf and --pc");
  }
  if (Asked.Pc)
    return Error::success();
  StringRef First = Input.Paths.empty() ? "" : StringRef(Input.Paths.front());
  auto [File, Line] = First.rsplit(':');
  // A column may follow, as in a finding.
  if (auto [Path, Number] = File.rsplit(':');
      !Number.empty() && llvm::all_of(Number, llvm::isDigit))
    std::tie(File, Line) = std::pair(Path, Number);
  if (Line.getAsInteger(10, Asked.Line) || !Asked.Line)
    return makeError("explain takes FILE:LINE, or --elf and --pc");
  Asked.File = canonicalPath(File);
  if (Build.empty() && Input.Paths.size() == 1)
    Input.Paths.front() = File.str();
  else
    Input.Paths.erase(Input.Paths.begin());
  return Error::success();
}

static bool wantsColour() {
  if (Colour != When::Auto)
    return Colour == When::Always;
  return Output == "-" && llvm::sys::Process::StandardOutHasColors() &&
         llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

Expected<Options> parseCommandLine(ArrayRef<const char *> Arguments) {
  ArrayRef<const char *> Own =
      Arguments.take_until([](StringRef Word) { return Word == "--"; });
  Options Result;
  if (Error Bad = parseArguments(Own))
    return Bad;
  if (Error Bad = chosenSubcommand().moveInto(Result.Run))
    return Bad;
  if (Error Bad = checkCombinations())
    return Bad;
  if (Error Bad = readSelection(Arguments.drop_front(Own.size()), Result.Input))
    return Bad;
  if (Error Bad =
          Explain ? readIncident(Result.Input, Result.Asked) : Error::success())
    return Bad;
  if (Error Bad = readGrowthLimit(Result.MaxGrowth))
    return Bad;
  if (Error Bad = readRunOptions().moveInto(Result.Input.RunOptions))
    return Bad;
  Result.Input.Inputs = startInputLog();
  // LLVM's parser has read the response files of our own command line.
  for (StringRef Word : Own)
    if (Result.Input.Inputs && Word.consume_front("@"))
      Result.Input.Inputs->add(Word);
  Result.Jobs = Jobs;
  if (!NoCache)
    Result.Cache =
        CachePath.empty() ? defaultCacheFolder() : absolutePath(CachePath);
  Result.Input.MayBeEmpty = AllowEmpty;
  Result.Elf = Elf;
  Result.Style = Style;
  Result.Output = Output;
  Result.UseColour = wantsColour();
  // What another program reads is whole.
  Result.IsBrief = Brief || (!EveryFinding && Output == "-" &&
                             llvm::sys::Process::StandardOutIsDisplayed());
  Result.Fix = Fix || FixNotes;
  Result.FixNotes = FixNotes;
  Result.SharesHeaders = !NoPreambles;
  Result.PrintStatistics = Statistics;
  Result.BaselineToRead = BaselineToRead;
  Result.BaselineToWrite = BaselineToWrite;
  if (!Unpack.empty())
    Result.Question = {SizeQuestion::Unpacked, Unpack};
  if (NoPic)
    Result.Question = {SizeQuestion::WithoutPic};
  Result.AllFunctions = All;
  if (MaxDelta.getNumOccurrences())
    Result.MaxDelta = MaxDelta;
  Result.Structs = Structs;
  return Result;
}

} // namespace clang::embedded_align::tool
