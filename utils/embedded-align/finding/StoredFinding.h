// A finding that no longer needs the compiler that made it.

#ifndef EMBEDDED_ALIGN_UTILS_FINDING_STOREDFINDING_H
#define EMBEDDED_ALIGN_UTILS_FINDING_STOREDFINDING_H

#include "checks/finding/Finding.h"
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

/// As Remedy. Its place may be in no file.
struct StoredRemedy {
  Place Where;
  std::string Action, Amount;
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
  Harm Does = Harm::Latent;
  bool IsConcrete = false;
  /// At least one, unless the finding is held back.
  std::vector<StoredRemedy> Remedies = {};

  /// Where the hazard starts.
  const Place &origin() const {
    return Notes.empty() ? Where : Notes.front().Where;
  }

  /// The edits that a note offers in place of an automatic fix.
  ArrayRef<Edit> fixOnNote() const;
};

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
StringRef harmName(Harm Does);

} // namespace clang::embedded_align::tool

#endif
