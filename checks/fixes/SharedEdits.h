// Hands each edit that several findings need to just one of them.
//
// A header's cast can have another finding from each file. clang-tidy makes
// equal insertions twice, and drops both fixes that have an equal replacement.
// clang-apply-replacements refuses two insertions at one place.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_SHAREDEDITS_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_SHAREDEDITS_H

#include "checks/finding/Finding.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace clang::embedded_align {

class SharedEdits {
public:
  /// \p Carried holds the edits of the findings that the user has been shown,
  /// in this file or an earlier one.
  SharedEdits(llvm::StringSet<> &Carried, const SourceManager &SM)
      : Carried(Carried), SM(SM) {}

  /// Call it for every finding before the first is trimmed.
  void expect(const Finding &F);

  /// Leaves \p F only those of its shared edits that are not carried yet.
  void trim(Finding &F);

  /// Records that the finding which was trimmed last is shown.
  void confirm() { Carried.insert(Offered.begin(), Offered.end()); }

private:
  void trim(SmallVectorImpl<FixItHint> &Edits, bool IsOnNote);
  std::string keyOf(const FixItHint &Edit, bool IsOnNote) const;

  llvm::StringSet<> &Carried;
  const SourceManager &SM;
  /// The different automatic insertions at each place.
  llvm::DenseMap<SourceLocation, SmallVector<FixItHint, 1>> Insertions;
  SmallVector<std::string> Offered;
};

} // namespace clang::embedded_align

#endif
