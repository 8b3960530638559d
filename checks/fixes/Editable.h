// Where an automatic fix may write.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_EDITABLE_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_EDITABLE_H

#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align {

/// Whether \p Where is in the user's own text. A macro's body has other uses,
/// and a system header other owners.
inline bool isEditable(SourceLocation Where, const SourceManager &SM) {
  return Where.isValid() && Where.isFileID() && !SM.isInSystemHeader(Where);
}

} // namespace clang::embedded_align

#endif
