#include "utils/embedded-align/headers/Pragmas.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::embedded_align::tool {

// These are the handlers of Pragma.cpp and ParsePragma.cpp that leave no token,
// and those of our emulations. Clang ignores a pragma that it does not know.
PragmaEffect effectOfPragma(StringRef First, StringRef Second) {
  if (First == "GCC" || First == "clang") {
    if (Second.empty())
      return PragmaEffect::Undecided;
    if (llvm::is_contained({"poison", "dependency", "error", "__debug"},
                           Second))
      return PragmaEffect::OnPreprocessor;
    if (First == "clang" &&
        llvm::is_contained({"section", "optimize", "module", "riscv",
                            "assume_nonnull", "arc_cf_code_audited"},
                           Second))
      return PragmaEffect::OnParser;
    return PragmaEffect::None;
  }
  if (First == "once")
    return PragmaEffect::Once;
  if (First == "push_macro")
    return PragmaEffect::PushMacro;
  if (First == "pop_macro")
    return PragmaEffect::PopMacro;
  if (llvm::is_contained({"scalar_storage_order", "bitfields", "include_alias"},
                         First))
    return PragmaEffect::OnParser;
  return PragmaEffect::None;
}

} // namespace clang::embedded_align::tool
