#include "utils/embedded-align/project/gcc/Translation.h"
#include "utils/embedded-align/project/gcc/Headers.h"
#include "utils/embedded-align/project/gcc/Target.h"
#include "utils/embedded-align/project/gcc/Types.h"

namespace clang::embedded_align::tool {

/// The C libraries of these targets pick a device's registers by macros, and
/// GCC knows more devices than Clang does.
static void addDeviceMacros(const Macros &Gcc, const Macros &Clang,
                            Words &Flags) {
  for (const auto &[Name, Body] : Gcc)
    if (startsWithAny(Name, {"__AVR_", "__MSP430"}) && !Clang.count(Name))
      Flags.push_back((Twine("-D") + Name + "=" + Body).str());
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
  Expected<ClangTarget> Clang = matchTarget(Gcc, Flags, Language);
  if (!Clang)
    return Clang.takeError();
  if (Error Differs = checkSameLayout(Gcc, Clang->Predefined, Flags))
    return Differs;
  ClangFlags Result{Clang->Flags, {}};
  llvm::append_range(Result.Before,
                     integerTypeFlags(Gcc.Predefined, Clang->Predefined));
  addDeviceMacros(Gcc.Predefined, Clang->Predefined, Result.Before);
  addIncludeFolders(Gcc, Result);
  tolerateAsGccDoes(Result.After);
  return Result;
}

} // namespace clang::embedded_align::tool
