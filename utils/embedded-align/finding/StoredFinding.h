// A finding that no longer needs the compiler that made it.

#ifndef EMBEDDED_ALIGN_UTILS_FINDING_STOREDFINDING_H
#define EMBEDDED_ALIGN_UTILS_FINDING_STOREDFINDING_H

#include "checks/model/Settings.h"
#include "utils/embedded-align/support/Place.h"

namespace clang::embedded_align::tool {

/// Replaces a range of a file.
struct Edit {
  Place Begin, End;
  unsigned Offset, Length;
  std::string Text;
  /// Of the whole file as it was analysed.
  uint64_t FileHash;

  auto key() const { return std::tie(Begin.File, Offset, Length, Text); }
};

struct StoredNote {
  Place Where;
  std::string Message;
  /// Right only under the condition that the message states.
  std::vector<Edit> Fix = {};
};

struct StoredFinding {
  std::string Check;
  Place Where;
  Certainty Is;
  std::string Message;
  std::vector<StoredNote> Notes = {};
  /// To be applied all or not at all.
  std::vector<Edit> Fix = {};
  /// Stays the same when lines move, and in another checkout.
  std::string Fingerprint = {};
  /// Not 0 if the finding is only for the summary. Its message is then the
  /// assumption that these accesses rest on.
  unsigned HeldBackAccesses = 0;

  /// The place to fix.
  const Place &cause() const {
    return Notes.empty() ? Where : Notes.front().Where;
  }
};

/// Findings that one change would end.
struct Cause {
  std::vector<const StoredFinding *> Findings;

  const Place &where() const { return Findings.front()->cause(); }
  StringRef message() const;
};

/// The causes of \p Findings, those with the most findings first.
std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings);

/// What is taken on trust for some accesses that have no finding.
struct Assumption {
  Place Where;
  std::string Message;
  size_t Accesses;
};

/// Takes the findings that are held back out of \p Findings, and returns their
/// assumptions, those with the most accesses first.
std::vector<Assumption> takeAssumptions(std::vector<StoredFinding> &Findings);

StringRef certaintyName(Certainty Is);

} // namespace clang::embedded_align::tool

#endif
