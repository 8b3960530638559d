// The fix that turns a load or store through a cast into `memcpy`.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_COPYBYTES_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_COPYBYTES_H

#include "checks/model/pointer/Conversions.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

class CopyBytes {
public:
  explicit CopyBytes(Model &M) : M(M) {}

  /// The edits for the access that \p C is made for. There are none if they
  /// could change what the program means.
  SmallVector<FixItHint, 2> editsFor(const Conversion &C);

  /// Says that the last edits will be applied together with any later ones,
  /// which then need not add the `#include` again.
  void keepLast() {
    if (Last.isValid())
      Included.insert(Last);
  }

private:
  struct Rewrite;

  std::optional<Rewrite> locate(const Conversion &C);
  bool rewriteStore(Rewrite &R);
  bool rewriteLoad(Rewrite &R);
  bool insertBefore(Rewrite &R, ArrayRef<std::string> Statements);
  std::string chooseMemcpy(Rewrite &R);
  std::string freshName(const Decl &Owner);
  std::string textOf(const Expr &E) const;

  Model &M;
  FileID Last;
  llvm::DenseSet<FileID> Included;
  /// The temporaries that each function has been offered.
  llvm::DenseMap<const Decl *, unsigned> Temporaries;
};

} // namespace clang::embedded_align

#endif
