#include "utils/embedded-align/project/entry/Language.h"
#include "utils/embedded-align/project/entry/Toolchain.h"
#include "utils/embedded-align/support/Errors.h"
#include "clang/Driver/Types.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;
namespace types = clang::driver::types;

namespace clang::embedded_align::tool {

/// Clang's table lacks some suffixes of GCC, of modules and of Arduino.
static types::ID typeOfSuffix(StringRef File) {
  StringRef Suffix = path::extension(File).substr(1);
  if (types::ID Known = types::lookupTypeForExtension(Suffix))
    return Known;
  std::string Lower = Suffix.lower();
  if (llvm::is_contained({"cpp", "cxx", "ixx", "mpp", "mxx", "ino", "pde", "hp",
                          "hpp", "h++", "inl", "ipp", "tcc", "tpp"},
                         Lower))
    return types::TY_CXX;
  return Lower == "sx" || Lower == "asm" ? types::TY_Asm : types::TY_INVALID;
}

bool isAssembly(StringRef File) {
  return llvm::is_contained({types::TY_Asm, types::TY_PP_Asm},
                            typeOfSuffix(File));
}

StringRef languageOfSuffix(StringRef File) {
  types::ID Type = typeOfSuffix(File);
  if (Type == types::TY_C)
    return "c";
  bool IsSource =
      llvm::is_contained({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"},
                         path::extension(File).lower());
  return IsSource && Type == types::TY_CXX ? "c++" : "";
}

Expected<StringRef> languageOf(StringRef File, StringRef Program,
                               const std::string &Stated) {
  types::ID Type = Stated.empty()
                       ? typeOfSuffix(File)
                       : types::lookupTypeForTypeSpecifier(Stated.c_str());
  switch (Type) {
  case types::TY_C:
  case types::TY_PP_C:
  case types::TY_CHeader:
  case types::TY_PP_CHeader:
    return Stated.empty() && path::filename(Program).contains("++") ? "c++"
                                                                    : "c";
  case types::TY_INVALID:
    // Another tool's input, such as a resource script, is no concern of ours.
    if (Stated.empty() && compilerNamed(Program))
      return makeError("its suffix names no language; -x does");
    return "";
  default:
    return types::isCXX(Type) && !types::isObjC(Type) && !types::isCuda(Type) &&
                   !types::isHIP(Type) && !types::isOpenCL(Type)
               ? "c++"
               : "";
  }
}

} // namespace clang::embedded_align::tool
