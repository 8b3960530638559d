#include "utils/embedded-align/project/gcc/Translation.h"
#include "utils/embedded-align/project/files/Installation.h"
#include "utils/embedded-align/project/gcc/Headers.h"
#include "utils/embedded-align/project/gcc/Macros.h"
#include "utils/embedded-align/project/gcc/Target.h"
#include "utils/embedded-align/project/gcc/Types.h"
#include "utils/embedded-align/project/gcc/emulation/Charset.h"
#include "utils/embedded-align/project/gcc/emulation/Dialect.h"

namespace clang::embedded_align::tool {

static Expected<Dialect> dialectOf(const GccFacts &Gcc, const Macros &Clang,
                                   ArrayRef<Flag> Flags) {
  Dialect Result;
  Result.Headers = Gcc.IncludeFolders;
  for (StringRef Name : {"__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"})
    Result.Macros[Name.str()] = macro(Gcc.Predefined, Name);
  describeTypes(Gcc.Predefined, Clang, Result);
  Result.PacksAll =
      lastOf(Flags, "-fpack-struct", "-fno-pack-struct").value_or(false);
  if (const Flag *Charset = findFlag(Flags, "-finput-charset=");
      Charset && !StringRef(Charset->Value).equals_insensitive("utf-8")) {
    if (Error Unusable = checkCharset(Charset->Value))
      return Unusable;
    Result.Charset = Charset->Value;
  }
  return Result;
}

void tolerateOldCode(Words &Flags) {
  Flags.emplace_back("-Wno-unknown-warning-option");
  for (StringRef Name : {"implicit-function-declaration", "implicit-int",
                         "int-conversion", "incompatible-pointer-types",
                         "return-mismatch", "c++11-narrowing", "register"})
    Flags.push_back(("-Wno-error=" + Name).str());
}

static void tolerateAsGccDoes(Words &Flags) {
  // Clang allows nothing but assembly in a naked function.
  Flags.insert(Flags.end(),
               {"-Dnaked=__noinline__", "-D__naked__=__noinline__"});
  // Clang ignores this attribute, and the emulation must see it.
  for (StringRef Name : {"scalar_storage_order", "__scalar_storage_order__"})
    Flags.push_back(("-D" + Name + "(order)=__annotate__(order)").str());
  tolerateOldCode(Flags);
}

Expected<ClangFlags> translateGcc(const GccFacts &Gcc, ArrayRef<Flag> Flags,
                                  StringRef Language) {
  Expected<ClangTarget> Clang = matchTarget(Gcc, Flags, Language);
  if (!Clang)
    return Clang.takeError();
  if (Error Differs = checkSameLayout(Gcc, Clang->Predefined, Flags))
    return Differs;
  Expected<Dialect> Spoken = dialectOf(Gcc, Clang->Predefined, Flags);
  if (!Spoken)
    return Spoken.takeError();
  ClangFlags Result{Clang->Flags, {Spoken->asFlag()}};
  llvm::append_range(Result.Before,
                     macroFlags(Gcc.Predefined, Clang->Predefined));
  llvm::append_range(Result.Before, extraTypeFlags(Gcc.Predefined));
  if (Language == "c++")
    Result.Before.insert(Result.Before.end(),
                         {"-include", gccAdapterHeaders() + "/predeclared.h"});
  addIncludeFolders(Gcc, Result);
  tolerateAsGccDoes(Result.After);
  return Result;
}

} // namespace clang::embedded_align::tool
