// Chooses how a fix calls `memcpy`, and includes its header if it has to.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_MEMCPYNAME_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_MEMCPYNAME_H

#include "checks/model/Model.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::embedded_align {

class MemcpyName {
public:
  explicit MemcpyName(Model &M) : M(M) {}

  /// The name to call at \p Where. Appends the edit that it needs, if any.
  StringRef at(SourceLocation Where, SmallVectorImpl<FixItHint> &Edits);

private:
  bool isDeclaredBefore(SourceLocation Where) const;
  bool hasLibrary() const;
  const std::optional<FixItHint> &includeFor(FileID File);

  Model &M;
  llvm::DenseMap<FileID, std::optional<FixItHint>> Includes;
};

} // namespace clang::embedded_align

#endif
