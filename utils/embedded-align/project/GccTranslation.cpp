#include "utils/embedded-align/project/GccTranslation.h"
#include "utils/embedded-align/project/Frontend.h"
#include "utils/embedded-align/project/Installation.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Triple.h"

namespace clang::embedded_align::tool {

using Words = std::vector<std::string>;

static StringRef macro(const Macros &Defined, StringRef Name) {
  auto Found = Defined.find(Name);
  return Found == Defined.end() ? StringRef() : StringRef(Found->second);
}

/// Clang's predefined macros under \p Flags, or why it rejects them.
static Expected<Macros> askClang(const Words &Flags, StringRef Language) {
  struct ReadPredefines : PreprocessorFrontendAction {
    void ExecuteAction() override {
      Found =
          parseMacros(getCompilerInstance().getPreprocessor().getPredefines());
    }
    Macros Found;
  } Action;
  Words Command = {clangPath().str(), "-x", Language.str()};
  llvm::append_range(Command, Flags);
  Expected<Frontend> Clang =
      Frontend::create(llvm::vfs::getRealFileSystem(), Command, "/dev/null");
  if (!Clang)
    return Clang.takeError();
  if (Error Rejected = Clang->run(Action))
    return Rejected;
  return std::move(Action.Found);
}

static Expected<llvm::Triple> targetOf(const GccFacts &Gcc) {
  // Some builds of GCC call their target plain `riscv`.
  auto [Arch, Rest] = StringRef(Gcc.Triple).split('-');
  StringRef Width =
      Arch == "riscv" ? macro(Gcc.Predefined, "__riscv_xlen") : "";
  llvm::Triple Target(
      llvm::Triple::normalize((Arch + Width + "-" + Rest).str()));
  if (Target.getArch() == llvm::Triple::UnknownArch)
    return makeError("Clang has no target for GCC's '" + Gcc.Triple + "'");
  return Target;
}

/// Ways to name the core, best first. GCC knows cores and extensions that Clang
/// does not, and then the architecture still decides how memory is accessed.
static std::vector<Words> coreSpellings(const GccFacts &Gcc,
                                        const llvm::Triple &Target) {
  const Flag *Cpu = findFlag(Gcc.MachineFlags, "-mcpu=");
  const Flag *Arch = findFlag(Gcc.MachineFlags, "-march=");
  std::vector<Words> Spellings;
  // GCC derives -march from an Arm -mcpu, and Clang warns if it gets both.
  if (Cpu && Arch && !Target.isARM())
    Spellings.push_back({Cpu->Words[0], Arch->Words[0]});
  if (Cpu)
    Spellings.push_back({Cpu->Words[0]});
  if (Arch) {
    StringRef Whole = Arch->Words[0];
    Spellings.push_back({Whole.str()});
    Spellings.push_back({Whole.substr(0, Whole.find_first_of("+_")).str()});
  }
  if (Spellings.empty())
    Spellings.emplace_back();
  return Spellings;
}

/// Spells out what GCC does by default and Clang might not.
static Words defaultsOf(const GccFacts &Gcc, const llvm::Triple &Target,
                        StringRef Language) {
  const Macros &M = Gcc.Predefined;
  Words Flags = {M.count("__CHAR_UNSIGNED__") ? "-funsigned-char"
                                              : "-fsigned-char"};
  if (macro(M, "__ARM_SIZEOF_MINIMAL_ENUM") == "1")
    Flags.emplace_back("-fshort-enums");
  if (Target.isARM())
    Flags.emplace_back(M.count("__ARM_FEATURE_UNALIGNED")
                           ? "-munaligned-access"
                           : "-mno-unaligned-access");
  if (M.count("__riscv_misaligned_fast"))
    Flags.emplace_back("-mno-strict-align");

  // The year of the standard. A draft has an earlier one, or 2000 for C23.
  bool IsCxx = Language == "c++";
  StringRef Year = macro(M, IsCxx ? "__cplusplus" : "__STDC_VERSION__");
  if (Year.size() >= 4)
    Flags.push_back(((IsCxx ? "-std=gnu++" : "-std=gnu") +
                     (Year.starts_with("1997") ? "98" : Year.substr(2, 2)))
                        .str());
  // glibc asks more of a newer GCC than Clang has.
  if (!Target.isOSLinux())
    Flags.push_back(("-fgnuc-version=" + macro(M, "__GNUC__") + "." +
                     macro(M, "__GNUC_MINOR__") + "." +
                     macro(M, "__GNUC_PATCHLEVEL__"))
                        .str());
  return Flags;
}

/// The flags that may mean something to Clang, each of them one word.
static Words candidatesOf(const GccFacts &Gcc, ArrayRef<Flag> Flags) {
  Words Candidates;
  for (const Flag &F : Flags)
    if (F.Is != Flag::Unknown && F.Words.size() == 1 &&
        startsWithAny(F.Name, {"-f", "-O", "-std=", "-ansi", "-trigraphs",
                               "-pthread", "-undef"}))
      Candidates.push_back(F.Words[0]);
  // The query's defaults have settled unaligned access on Arm.
  for (const Flag &F : Gcc.MachineFlags)
    if (F.Is != Flag::Unknown && F.Words[0] != "-mfpu=auto" &&
        !llvm::is_contained({"-mcpu=", "-march=", "-mtune=",
                             "-munaligned-access", "-mno-unaligned-access"},
                            F.Name))
      Candidates.push_back(F.Words[0]);
  return Candidates;
}

/// Extends \p Accepted by a spelling of the core and by each of \p Candidates
/// that Clang takes, and returns its macros under the result.
static Expected<Macros> negotiate(Words &Accepted, ArrayRef<Words> Cores,
                                  const Words &Candidates, StringRef Language) {
  std::optional<Macros> Latest;
  std::string Objection;
  auto Offer = [&](std::initializer_list<Words> Additions) {
    Words Trial = Accepted;
    for (const Words &More : Additions)
      llvm::append_range(Trial, More);
    Expected<Macros> Answer = askClang(Trial, Language);
    if (!Answer) {
      Objection = toString(Answer.takeError());
      return false;
    }
    Latest = std::move(*Answer);
    Accepted = std::move(Trial);
    return true;
  };
  if (Offer({Cores.front(), Candidates}))
    return std::move(*Latest);
  // The ABI may rule out the architecture that is in force without it.
  Words Abi;
  llvm::copy_if(Candidates, std::back_inserter(Abi), [](StringRef Word) {
    return startsWithAny(Word, {"-mabi=", "-mmcu="});
  });
  if (llvm::none_of(Cores,
                    [&](const Words &Core) { return Offer({Core, Abi}); }))
    return makeError("Clang cannot compile for GCC's target: " + Objection);
  for (const std::string &Candidate : Candidates)
    if (!llvm::is_contained(Abi, Candidate))
      Offer({{Candidate}});
  return std::move(*Latest);
}

static Error checkSameLayout(const Macros &Gcc, const Macros &Clang,
                             ArrayRef<Flag> Flags) {
  for (const Flag &F : Flags) {
    StringRef Word = F.Words[0];
    if (Word != "-mstructure-size-boundary=8" &&
        Word != "-fsso-struct=native" &&
        startsWithAny(Word, {"-mstructure-size-boundary=", "-fsso-struct="}))
      return makeError("Clang cannot lay out structs as GCC's '" + Word +
                       "' does");
  }
  for (StringRef Name :
       {"__BYTE_ORDER__", "__SIZEOF_SHORT__", "__SIZEOF_INT__",
        "__SIZEOF_LONG__", "__SIZEOF_LONG_LONG__", "__SIZEOF_POINTER__",
        "__SIZEOF_DOUBLE__", "__SIZEOF_LONG_DOUBLE__", "__SIZEOF_WCHAR_T__"}) {
    StringRef InGcc = macro(Gcc, Name), InClang = macro(Clang, Name);
    if (!InGcc.empty() && InGcc != InClang)
      return makeError("Clang cannot lay out data as GCC does here: " + Name +
                       " is " + InGcc + " in GCC and " + InClang + " in Clang");
  }
  return Error::success();
}

/// GCC writes "long unsigned int" where Clang may write "unsigned long".
static bool isSameType(StringRef A, StringRef B) {
  return llvm::all_of(
      ArrayRef<StringRef>{"unsigned", "char", "short", "long"},
      [&](StringRef Word) { return A.count(Word) == B.count(Word); });
}

/// The C library builds <stdint.h> from these macros. On Arm, GCC's `int32_t`
/// is a `long` and its `int_fast8_t` has four bytes.
static void copyIntegerTypes(const Macros &Gcc, const Macros &Clang,
                             Words &Flags) {
  llvm::Regex Pattern(
      "^(__(U?INT(_LEAST|_FAST)?[0-9]+|U?INTPTR|U?INTMAX|WINT|"
      "WCHAR|SIG_ATOMIC))_(TYPE__|MIN__|MAX__|WIDTH__|C\\(c\\))$");
  for (const auto &[Name, Body] : Gcc) {
    SmallVector<StringRef, 5> Parts;
    if (!Pattern.match(Name, &Parts))
      continue;
    std::string Type = (Parts[1] + "_TYPE__").str();
    bool ClangHasIt = Clang.count(Name);
    if (ClangHasIt && isSameType(macro(Gcc, Type), macro(Clang, Type)))
      continue;
    if (ClangHasIt)
      Flags.push_back("-U" + Name.substr(0, Name.find('(')));
    Flags.push_back((Twine("-D") + Name + "=" + Body).str());
  }
}

/// Whether \p Folder holds the compiler's headers, and not a library's.
static bool isGccsOwn(StringRef Folder) {
  return llvm::sys::fs::exists(Folder + "/stdfix.h") ||
         Folder.ends_with("/include-fixed");
}

/// Clang's own headers must come before GCC's, whose intrinsics it cannot
/// parse. They forward to the C library's, and libstdc++ forwards to them.
static void addIncludeFolders(const GccFacts &Gcc, ClangFlags &Result) {
  Words Folders = Gcc.IncludeFolders;
  std::stable_partition(Folders.begin(), Folders.end(), std::not_fn(isGccsOwn));
  Result.Before.emplace_back(Folders.empty() ? "-nostdinc" : "-nostdlibinc");
  for (const std::string &Folder : Folders) {
    if (StringRef(Folder).contains("/c++/"))
      Result.After.insert(Result.After.end(), {"-isystem", Folder});
    else
      Result.Before.insert(Result.Before.end(), {"-idirafter", Folder});
  }
  if (Folders.empty())
    return;
  Result.After.insert(Result.After.end(), {"-isystem", gccAdapterHeaders()});
  // GCC's <stdint.h> for use without a C library has one of two names.
  for (StringRef Name : {"/stdint-gcc.h", "/stdint.h"})
    for (StringRef Folder : Folders)
      if (isGccsOwn(Folder) && llvm::sys::fs::exists(Folder + Name))
        return Result.Before.push_back(
            ("-D__GCC_STDINT_HEADER=\"" + Folder + Name + "\"").str());
}

static void tolerateAsGccDoes(Words &Flags) {
  // Clang allows nothing but assembly in a naked function.
  Flags.insert(Flags.end(),
               {"-Dnaked=__noinline__", "-D__naked__=__noinline__"});
  // GCC before version 14 only warns of these, and Clang makes them errors.
  Flags.emplace_back("-Wno-unknown-warning-option");
  for (StringRef Name : {"implicit-function-declaration", "implicit-int",
                         "int-conversion", "incompatible-pointer-types",
                         "return-mismatch", "c++11-narrowing", "register"})
    Flags.push_back(("-Wno-error=" + Name).str());
}

Expected<ClangFlags> translateGcc(const GccFacts &Gcc, ArrayRef<Flag> Flags,
                                  StringRef Language) {
  Expected<llvm::Triple> Target = targetOf(Gcc);
  if (!Target)
    return Target.takeError();
  Words Candidates = defaultsOf(Gcc, *Target, Language);
  llvm::append_range(Candidates, candidatesOf(Gcc, Flags));

  ClangFlags Result{{"--target=" + Target->str()}, {}};
  Expected<Macros> Clang = negotiate(Result.Before, coreSpellings(Gcc, *Target),
                                     Candidates, Language);
  if (!Clang)
    return Clang.takeError();
  if (Error Differs = checkSameLayout(Gcc.Predefined, *Clang, Flags))
    return Differs;
  copyIntegerTypes(Gcc.Predefined, *Clang, Result.Before);
  addIncludeFolders(Gcc, Result);
  tolerateAsGccDoes(Result.After);
  return Result;
}

} // namespace clang::embedded_align::tool
