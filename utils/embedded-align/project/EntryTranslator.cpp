#include "utils/embedded-align/project/EntryTranslator.h"
#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/files/Installation.h"
#include "utils/embedded-align/project/vendor/Vendor.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace clang::embedded_align::tool {

static std::string keyOf(ArrayRef<StringRef> Parts, ArrayRef<Flag> Flags) {
  StringRef Separator("\0", 1);
  std::string Key = llvm::join(Parts, Separator);
  for (const Flag &F : Flags)
    for (const std::string &Word : F.Spelling)
      Key.append(Separator).append(Word);
  return Key;
}

Expected<const Configuration *>
EntryTranslator::translate(const Entry &Compile) {
  Expected<Words> Command = plainCommand(Compile);
  if (!Command)
    return Command.takeError();
  if (std::optional<Compiler> Vendor = vendorNamed(Command->front())) {
    // armcc hands assembly to its assembler.
    if (*Vendor != Compiler::Clang && isAssembly(Compile.File))
      return nullptr;
    if (Error Bad =
            translateVendor(*Vendor, *Command, Compile).moveInto(*Command))
      return Bad;
  }
  StringRef Program = Command->front();
  ParsedFlags Parsed = parseFlags(ArrayRef(*Command).drop_front());
  StringRef Language;
  if (Error Unknown =
          languageOf(Compile.File, Program, Parsed.Language).moveInto(Language))
    return Unknown;
  if (Language.empty())
    return nullptr;

  Expected<Compiler> Kind = Kinds.get(Program, [&]() -> Expected<Compiler> {
    return Program.empty() ? Compiler::Any : Tools.identify(Program);
  });
  if (!Kind)
    return Kind.takeError();
  *Kind = vendorOf(Parsed.Flags).value_or(*Kind);
  return Configurations.get(
      keyOf({Compile.Directory, Program, Language}, Parsed.Flags), [&] {
        return configure({Compile.Directory, Compile.File, Program, Language,
                          *Kind, Parsed.Flags});
      });
}

Expected<const Configuration *> EntryTranslator::configure(const Request &R) {
  Expected<Words> Command =
      R.Kind == Compiler::Gcc ? commandForGcc(R) : commandForClang(R);
  if (!Command)
    return Command.takeError();
  Command->insert(Command->end(), {"-x", R.Language.str()});
  Expected<Frontend::FileSystem> Files =
      Disks.get(R.Directory, [&] { return Frontend::filesFrom(R.Directory); });
  if (!Files)
    return Files.takeError();
  Expected<Frontend> Clang = Frontend::create(*Files, *Command, R.File);
  if (!Clang)
    return Clang.takeError();
  Store.push_back({R.Directory.str(), std::move(*Command), R.Kind,
                   lastOf(R.Flags, "-fstrict-volatile-bitfields",
                          "-fno-strict-volatile-bitfields"),
                   std::move(*Clang)});
  return &Store.back();
}

Expected<Words> EntryTranslator::commandForGcc(const Request &R) {
  Words Own;
  std::vector<Flag> ForTarget;
  for (const Flag &F : R.Flags) {
    if (F.Is == Flag::Preprocessor || F.Is == Flag::Warning) {
      llvm::append_range(Own, F.Spelling);
      continue;
    }
    Flag &Copy = ForTarget.emplace_back(F);
    if (F.Name == "-specs")
      Copy.Name = "-specs=";
    if (F.Name == "--sysroot=" ||
        (Copy.Name == "-specs=" &&
         (path::has_parent_path(F.Value) ||
          llvm::sys::fs::exists(R.Directory + "/" + F.Value)))) {
      Copy.Value = absolutePath(F.Value, R.Directory);
      Copy.Spelling = {Copy.Name + Copy.Value};
    }
  }
  Expected<ClangFlags> Flags = GccFlags.get(
      keyOf({R.Program, R.Language}, ForTarget), [&]() -> Expected<ClangFlags> {
        Expected<std::string> Driver = Tools.locate(R.Program);
        if (!Driver)
          return Driver.takeError();
        Expected<GccFacts> Gcc =
            queryGcc(*Driver, ForTarget, R.Language, Tools);
        if (!Gcc)
          return Gcc.takeError();
        return translateGcc(*Gcc, ForTarget, R.Language);
      });
  if (!Flags)
    return Flags.takeError();
  Words Command = {clangPath().str()};
  for (const Words *Part : {&Flags->Before, &Own, &Flags->After})
    llvm::append_range(Command, *Part);
  return Command;
}

/// A vendor's Clang may be built for a target other than its host.
Expected<std::string> EntryTranslator::defaultTarget(StringRef Program) {
  return Targets.get(Program, [&]() -> Expected<std::string> {
    Expected<std::string> Driver = Tools.locate(Program);
    if (!Driver)
      return Driver.takeError();
    Expected<DriverOutput> Answer = runDriver({*Driver, "-dumpmachine"});
    if (!Answer)
      return Answer.takeError();
    return StringRef(Answer->Out).trim().str();
  });
}

Expected<Words> EntryTranslator::commandForClang(const Request &R) {
  // The driver in this process finds the C library from the path of the one
  // that it stands in for.
  Words Command = {clangPath().str()};
  if (R.Kind == Compiler::Clang) {
    std::string Real =
        path::has_parent_path(R.Program)
            ? canonicalPath(R.Program, R.Directory)
            : canonicalPath(expectedToOptional(Tools.locate(R.Program))
                                .value_or(Command[0]));
    // A link may lead to ccache.
    if (path::filename(Real).contains("clang"))
      Command = {Real};
    if (!findFlag(R.Flags, "--target=") && !findFlag(R.Flags, "--config=")) {
      Expected<std::string> Target = defaultTarget(R.Program);
      if (!Target)
        return Target.takeError();
      Command.push_back("--target=" + *Target);
    }
  }
  for (const Flag &F : R.Flags) {
    if (F.Is != Flag::Unknown)
      llvm::append_range(Command, F.Spelling);
    else if (R.Kind == Compiler::Any &&
             !StringRef(F.Name).ends_with("-volatile-bitfields"))
      return makeError("Clang does not know the flag '" + F.Spelling.front() +
                       "'; if the flags are GCC's, put that compiler's name "
                       "before them");
  }
  return Command;
}

} // namespace clang::embedded_align::tool
