#include "utils/embedded-align/project/entry/Flags.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/Arg.h"
#include "llvm/Option/ArgList.h"

namespace opt = llvm::opt;

namespace clang::embedded_align::tool {

bool startsWithAny(StringRef Text, ArrayRef<StringRef> Prefixes) {
  return llvm::any_of(Prefixes,
                      [&](StringRef P) { return Text.starts_with(P); });
}

static bool matchesAny(const opt::Option &Option,
                       std::initializer_list<options::ID> IDs) {
  return llvm::any_of(IDs, [&](options::ID ID) { return Option.matches(ID); });
}

/// Whether the option loads code, reads or writes a product of the build, or
/// prints instead of compiling. The driver and cc1 share these spellings.
static bool hasSideEffect(StringRef Name) {
  return startsWithAny(Name, {"-fplugin",
                              "-fpass-plugin",
                              "-mllvm",
                              "-include-pch",
                              "-fpch-",
                              "-fmodule",
                              "-save-",
                              "-serialize-diagnostic",
                              "-gen-",
                              "-gsplit-dwarf",
                              "-ftime-",
                              "-fproc-stat-",
                              "-fstack-usage",
                              "-fsave-optimization-record",
                              "-foptimization-record-",
                              "-fdump-",
                              "-fopt-info",
                              "-fcallgraph-info",
                              "-fprofile-",
                              "-ftest-coverage",
                              "-coverage",
                              "--coverage",
                              "-fcoverage-",
                              "-fthin-link-",
                              "-fcrash-diagnostics",
                              "-fdiagnostics-",
                              "-fcodegen-data",
                              "-print-",
                              "--print-",
                              "-dump",
                              "-###",
                              "-R"});
}

/// Whether the option only labels the object file. Some builds give each file
/// its own value, which would have GCC asked anew for each.
static bool isLabel(StringRef Name) {
  return startsWithAny(Name, {"-frandom-seed", "-fdebug-prefix-map"});
}

static bool isDropped(const opt::Option &Option, StringRef Name) {
  using namespace options;
  return hasSideEffect(Name) || isLabel(Name) ||
         matchesAny(Option,
                    {OPT_INPUT, OPT__DASH_DASH, OPT_o, OPT_x, OPT_v, OPT_H,
                     OPT_M_Group, OPT_Action_Group, OPT_Wl_COMMA, OPT_Wa_COMMA,
                     OPT_Xpreprocessor, OPT_pedantic_errors, OPT_resource_dir});
}

static Flag::Role roleOf(const opt::Option &Option) {
  using namespace options;
  if (Option.matches(OPT_UNKNOWN) || Option.hasFlag(Unsupported))
    return Flag::Unknown;
  if (matchesAny(Option,
                 {OPT_D, OPT_U, OPT_I, OPT_include, OPT_imacros, OPT_isystem,
                  OPT_iquote, OPT_idirafter, OPT_iprefix, OPT_iwithprefix,
                  OPT_iwithprefixbefore, OPT_ivfsoverlay, OPT_vfsoverlay}))
    return Flag::Preprocessor;
  if (matchesAny(Option, {OPT_W_Group, OPT_w, OPT_pedantic}))
    return Flag::Warning;
  return Flag::Other;
}

/// Replaces `-Wp,A,B` and `-Xpreprocessor A` by the options that they pass on.
static Words unwrap(ArrayRef<std::string> Arguments) {
  Words Line;
  for (StringRef Word : Arguments) {
    if (Word.consume_front("-Wp,"))
      for (StringRef Part : llvm::split(Word, ','))
        Line.push_back(Part.str());
    else if (Word != "-Xpreprocessor")
      Line.push_back(Word.str());
  }
  return Line;
}

/// Keeps of the `-Xclang` options those that shape the code. A value belongs to
/// the option before it.
static void filterFrontendFlags(std::vector<Flag> &Flags) {
  bool Keep = false, IsValue = false;
  llvm::erase_if(Flags, [&](const Flag &F) {
    if (F.Name != "-Xclang")
      return false;
    StringRef Word = F.Value;
    if (!IsValue && Word.starts_with("-"))
      Keep = !hasSideEffect(Word) &&
             startsWithAny(Word, {"-f", "-m", "-D", "-U", "-I", "-include",
                                  "-isystem", "-target-", "-disable-O0"});
    IsValue = !IsValue && (Word == "-target-feature" || Word == "-mllvm" ||
                           Word.starts_with("-plugin-arg-"));
    return !Keep;
  });
}

/// Spells out the include folders that start from the sysroot, as in `-I=/dir`.
/// For a GCC build, Clang is not told of the sysroot.
static void expandSysroot(MutableArrayRef<Flag> Flags) {
  const Flag *Sysroot = findFlag(Flags, "-isysroot");
  if (!Sysroot)
    Sysroot = findFlag(Flags, "--sysroot=");
  if (!Sysroot)
    return;
  for (Flag &F : Flags)
    if (StringRef Folder = F.Value;
        llvm::is_contained({"-I", "-isystem", "-iquote", "-idirafter"},
                           F.Name) &&
        (Folder.consume_front("=") || Folder.consume_front("$SYSROOT"))) {
      F.Value = (Sysroot->Value + "/" + Folder.ltrim('/')).str();
      F.Spelling = {F.Name + F.Value};
    }
}

ParsedFlags parseFlags(ArrayRef<std::string> Arguments) {
  Words Line = unwrap(Arguments);
  SmallVector<const char *, 64> Pointers;
  for (const std::string &Word : Line)
    Pointers.push_back(Word.c_str());
  opt::InputArgList List(Pointers.begin(), Pointers.end());

  ParsedFlags Result;
  for (unsigned Next = 0; Next < Line.size();) {
    unsigned First = Next;
    // These are most of a command, and the table takes long over each.
    if (StringRef Word = Line[First];
        Word.size() > 3 && startsWithAny(Word, {"-I", "-D"})) {
      Result.Flags.push_back({Flag::Preprocessor,
                              Word.take_front(2).str(),
                              Word.drop_front(2).str(),
                              {Line[Next++]}});
      continue;
    }
    if (Line[First] == "-isystem" && First + 1 < Line.size()) {
      Next += 2;
      Result.Flags.push_back({Flag::Preprocessor,
                              Line[First],
                              Line[First + 1],
                              {Line[First], Line[First + 1]}});
      continue;
    }
    // A build's commands repeat the same few words.
    thread_local llvm::StringMap<std::optional<Flag>> LoneWords;
    if (auto Known = LoneWords.find(Line[First]); Known != LoneWords.end()) {
      if (Known->second)
        Result.Flags.push_back(*Known->second);
      ++Next;
      continue;
    }
    std::unique_ptr<opt::Arg> Parsed = getDriverOptTable().ParseOneArg(
        List, Next, opt::Visibility(options::ClangOption));
    if (!Parsed) {
      // The last option lacks its value.
      Result.Flags.push_back({Flag::Unknown, Line[First], "", {Line[First]}});
      break;
    }
    const opt::Option &Option = Parsed->getOption();
    Flag F{roleOf(Option),
           Option.getPrefixedName().str(),
           Parsed->getNumValues() ? Parsed->getValue() : "",
           {Line.begin() + First, Line.begin() + Next}};
    if (Option.matches(options::OPT_UNKNOWN))
      F.Name = Line[First];
    bool IsKept = !isDropped(Option, F.Name) &&
                  !startsWithAny(Line[First], {"-Werror", "-Wfatal-errors"});
    if (Option.matches(options::OPT_x))
      Result.Language = F.Value == "none" ? "" : F.Value;
    else if (Next == First + 1 && Next < Line.size())
      LoneWords[Line[First]] = IsKept ? std::optional(F) : std::nullopt;
    if (IsKept)
      Result.Flags.push_back(std::move(F));
  }
  filterFrontendFlags(Result.Flags);
  expandSysroot(Result.Flags);
  return Result;
}

std::optional<bool> lastOf(ArrayRef<Flag> Flags, StringRef On, StringRef Off) {
  for (const Flag &F : llvm::reverse(Flags))
    if (F.Name == On || F.Name == Off)
      return F.Name == On;
  return std::nullopt;
}

const Flag *findFlag(ArrayRef<Flag> Flags, StringRef Name) {
  for (const Flag &F : llvm::reverse(Flags))
    if (F.Name == Name)
      return &F;
  return nullptr;
}

} // namespace clang::embedded_align::tool
