#include "utils/embedded-align/project/gcc/Macros.h"
#include "llvm/Support/Regex.h"

namespace clang::embedded_align::tool {

/// Whether the macro promises a type or a feature of the language. Code that
/// believed GCC's would use what Clang cannot parse.
static bool describesParser(StringRef Name) {
  static const llvm::Regex FixedPoint(
      "^__(U?(S|L|LL)?(FRACT|ACCUM)|U?[QHSDT][QA])_");
  return startsWithAny(
             Name, {"__STDC",        "_STDC_",          "__cplusplus",
                    "__cpp_",        "__has_",          "__GNUC",
                    "__GNUG",        "__GXX_",          "__GLIBCXX_",
                    "__CHAR16_",     "__CHAR32_",       "__FLT_EVAL_",
                    "__FLT16_",      "__FLT32",         "__FLT64",
                    "__FLT128_",     "__BFLT16_",       "__DEC32_",
                    "__DEC64",       "__DEC128_",       "__DEC_",
                    "__DECIMAL_BID", "__SIZEOF_FLOAT1", "__SIZEOF_FLOAT8",
                    "__BITINT_",     "__SANITIZE_",     "_FORTIFY_SOURCE"}) ||
         (Name.ends_with("__") && FixedPoint.match(Name));
}

/// Whether Clang's own headers need a macro that GCC lacks. Some
/// of GCC's keywords, such as AVR's `__flash`, are macros in Clang.
static bool isNeeded(StringRef Name, StringRef Body) {
  return startsWithAny(Name, {"__CLANG_ATOMIC_", "__ARM_ACLE", "__INT",
                              "__UINT", "__FLT_", "__DBL_", "__LDBL_",
                              "__FPCLASS_", "__MEMORY_SCOPE_", "__OPENCL_"}) ||
         Name.ends_with("_WIDTH__") || Name.contains("_FMT") ||
         Body.starts_with("__attribute__");
}

Words macroFlags(const Macros &Gcc, const Macros &Clang) {
  Words Flags;
  for (const auto &[Name, Body] : Clang) {
    auto InGcc = Gcc.find(Name);
    if (!describesParser(Name) &&
        (InGcc == Gcc.end() ? !isNeeded(Name, Body) : InGcc->second != Body))
      Flags.push_back("-U" + Name.substr(0, Name.find('(')));
  }
  for (const auto &[Name, Body] : Gcc) {
    auto InClang = Clang.find(Name);
    if (!describesParser(Name) &&
        (InClang == Clang.end() || InClang->second != Body))
      Flags.push_back((Twine("-D") + Name + "=" + Body).str());
  }
  return Flags;
}

} // namespace clang::embedded_align::tool
