#include "utils/embedded-align/project/gcc/Types.h"
#include "llvm/Support/Regex.h"

namespace clang::embedded_align::tool {

/// Whether GCC's option \p Word changes structs in a way that Clang lacks.
static bool changesLayout(StringRef Word) {
  if (Word == "-mstructure-size-boundary=8" || Word == "-fsso-struct=native")
    return false;
  return startsWithAny(
      Word, {"-mstructure-size-boundary=", "-fsso-struct=", "-mabi=apcs-gnu",
             "-malign-int", "-mfaster-structs", "-mno-bit-align"});
}

Error checkSameLayout(const GccFacts &Gcc, const Macros &Clang,
                      ArrayRef<Flag> Flags) {
  for (ArrayRef<Flag> Source : {Flags, ArrayRef(Gcc.MachineFlags)})
    for (const Flag &F : Source)
      if (changesLayout(F.Spelling[0]))
        return makeError("Clang cannot lay out structs as GCC's '" +
                         F.Spelling[0] + "' does");
  for (StringRef Name :
       {"__BYTE_ORDER__", "__SIZEOF_SHORT__", "__SIZEOF_INT__",
        "__SIZEOF_LONG__", "__SIZEOF_LONG_LONG__", "__SIZEOF_POINTER__",
        "__SIZEOF_DOUBLE__", "__SIZEOF_LONG_DOUBLE__", "__SIZEOF_WCHAR_T__"}) {
    StringRef InGcc = macro(Gcc.Predefined, Name), InClang = macro(Clang, Name);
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

Words integerTypeFlags(const Macros &Gcc, const Macros &Clang) {
  // The C library builds <stdint.h> from these macros. On Arm, GCC's `int32_t`
  // is a `long` and its `int_fast8_t` has four bytes.
  llvm::Regex Pattern(
      "^(__(U?INT(_LEAST|_FAST)?[0-9]+|U?INTPTR|U?INTMAX|WINT|"
      "WCHAR|SIG_ATOMIC))_(TYPE__|MIN__|MAX__|WIDTH__|C\\(c\\))$");
  Words Flags;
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
  return Flags;
}

} // namespace clang::embedded_align::tool
