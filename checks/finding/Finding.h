// A hazard, as a check words it.

#ifndef EMBEDDED_ALIGN_CHECKS_FINDING_FINDING_H
#define EMBEDDED_ALIGN_CHECKS_FINDING_FINDING_H

#include "checks/model/Settings.h"
#include "clang/Basic/Diagnostic.h"
#include <string>

namespace clang::embedded_align {

struct Note {
  SourceLocation Where;
  std::string Message;
  /// Edits that are right only under the condition that the message states.
  /// clangd makes a quick fix of such a note, so it is never the first.
  SmallVector<FixItHint, 1> Fixes = {};
};

struct Finding {
  SourceLocation Where;
  Certainty Is;
  std::string Message;
  /// The first note marks the cause, which is the place to fix.
  SmallVector<Note, 2> Notes = {};
  /// Edits that are safe to apply unseen, all or none.
  SmallVector<FixItHint, 2> Fixes = {};
  /// More of them, which other findings may need too: a typedef, or an
  /// attribute. Each is made only once when all fixes are applied together.
  SmallVector<FixItHint, 1> CommonFixes = {};
  /// What a finding without a witness takes on trust, in words that others on
  /// the same ground share, and how many accesses rest on that here.
  std::string Assumption = {};
  unsigned Accesses = 1;
};

// These travel as arguments of a warning that its message does not print.

inline Certainty certaintyOf(const Diagnostic &Warning) {
  return static_cast<Certainty>(Warning.getArgUInt(1));
}

inline std::pair<std::string, unsigned>
assumptionOf(const Diagnostic &Warning) {
  return {Warning.getArgStdStr(2), Warning.getArgUInt(3)};
}

} // namespace clang::embedded_align

#endif
