// The fix that turns a load or store through a cast into `memcpy`.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_COPYBYTES_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_COPYBYTES_H

#include "checks/Finding.h"
#include "checks/model/pointer/Conversions.h"

namespace clang::embedded_align {

class CopyBytes {
public:
  explicit CopyBytes(Model &M) : M(M) {}

  /// Gives \p F the edits for the access that \p C is made for. Returns false
  /// if they could change what the program means.
  bool addFix(const Conversion &C, Finding &F);

private:
  struct Rewrite;

  std::optional<Rewrite> locate(const Conversion &C);
  bool rewriteStore(Rewrite &R);
  bool rewriteLoad(Rewrite &R);
  bool insertBefore(Rewrite &R, ArrayRef<std::string> Statements);
  std::string freshName(const Decl &Owner);
  std::string textOf(const Expr &E) const;

  Model &M;
  /// The temporaries that each function has been offered.
  llvm::DenseMap<const Decl *, unsigned> Temporaries;
};

} // namespace clang::embedded_align

#endif
