#include "plugin/frontend/Configuration.h"
#include "checks/Module.h"
#include "clang-tidy/GlobList.h"
#include "clang/Basic/CodeGenOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

namespace clang::embedded_align {
namespace {

/// Finds `.clang-tidy` files as clang-tidy does, and keeps the first syntax
/// error instead of printing it.
class StrictOptionsProvider : public tidy::FileOptionsProvider {
public:
  StrictOptionsProvider(const OptionLayers &Layers,
                        llvm::vfs::FileSystem &Files)
      : FileOptionsProvider({}, Layers.Defaults, Layers.Overrides, &Files) {
    ConfigHandlers.front().second = [this](llvm::MemoryBufferRef Text) {
      return parse(Text);
    };
  }

  const std::string &firstError() const { return FirstError; }

private:
  tidy::ClangTidyOptions parse(llvm::MemoryBufferRef Text) {
    auto Parsed = tidy::parseConfigurationWithDiags(
        Text, [this](const llvm::SMDiagnostic &Problem) {
          if (FirstError.empty() &&
              Problem.getKind() == llvm::SourceMgr::DK_Error)
            FirstError = llvm::formatv(
                "{0}:{1}:{2}: {3}", Problem.getFilename(), Problem.getLineNo(),
                Problem.getColumnNo() + 1, Problem.getMessage());
        });
    if (Parsed)
      return *Parsed;
    if (FirstError.empty())
      FirstError = llvm::formatv("{0}: {1}", Text.getBufferIdentifier(),
                                 Parsed.getError().message());
    return {};
  }

  std::string FirstError;
};

} // namespace

Expected<tidy::ClangTidyOptions> readOptions(StringRef File,
                                             llvm::vfs::FileSystem &Files,
                                             const OptionLayers &Layers) {
  StrictOptionsProvider Provider(Layers, Files);
  tidy::ClangTidyOptions Options = Provider.getOptions(File);
  if (!Provider.firstError().empty())
    return llvm::createStringError("invalid configuration: " +
                                   Provider.firstError());
  for (const auto &Filter :
       {Options.HeaderFilterRegex, Options.ExcludeHeaderFilterRegex})
    if (std::string Why;
        Filter && !Filter->empty() && !llvm::Regex(*Filter).isValid(Why))
      return llvm::createStringError("invalid configuration: header filter '" +
                                     *Filter + "': " + Why);
  return Options;
}

static bool namesOneOf(StringRef Glob,
                       const tidy::ClangTidyCheckFactories &Checks) {
  // The text before the first wildcard rules out most globs of a long list
  // without compiling them.
  StringRef Start = Glob.split('*').first;
  return Glob != "*" && llvm::any_of(Checks, [&](const auto &Check) {
           return Check.getKey().starts_with(Start) &&
                  tidy::GlobList(Glob).contains(Check.getKey());
         });
}

void enableChecksByDefault(tidy::ClangTidyOptions &Options) {
  tidy::ClangTidyCheckFactories Checks;
  addChecks(Checks);
  std::string Written = Options.Checks.value_or("");
  SmallVector<StringRef> Globs;
  llvm::SplitString(Written, Globs, ",\n");

  std::string Enabled = "embedded-align-*";
  for (StringRef Glob : Globs) {
    Glob = Glob.trim();
    bool Disables = Glob.consume_front("-");
    if (Glob.empty() || !namesOneOf(Glob.trim(), Checks))
      continue;
    if (!Disables)
      return;
    Enabled += (",-" + Glob).str();
  }
  Options.Checks = Enabled;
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
