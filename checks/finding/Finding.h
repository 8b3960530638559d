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

/// The worst that can come of a finding, the mildest first.
enum class Harm : uint8_t {
  /// Nothing, unless a compiler or another core relies on the alignment.
  Latent,
  /// An access is split, or has a width that the device may not take.
  WrongAccess,
  /// Data or flags are lost or mixed up, with no sign of it.
  WrongData,
  /// A fault, a failed assertion or a refused call.
  Stops,
};

/// A change that ends a finding, in the words "Action Amount".
struct Remedy {
  /// The place to change. Invalid if that is each finding's own.
  SourceLocation Where;
  std::string Action;
  /// An alignment. Of remedies that differ only in this, the largest serves
  /// all.
  std::string Amount = {};
};

struct Finding {
  SourceLocation Where;
  Certainty Is;
  std::string Message;
  /// The first note marks where the hazard starts.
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
  Harm Does = Harm::WrongAccess;
  /// It rests on something that the source states, such as a declared object or
  /// a device's address, and not only on the type of a pointer.
  bool IsConcrete = false;
  /// Each of these would end it, the most fitting first.
  SmallVector<Remedy, 2> Remedies = {};
};

// A finding travels with its warning, as an argument that the message does not
// print. A consumer gets the warning before the check lets go of the finding.

inline uint64_t argumentFor(const Finding &F) {
  return reinterpret_cast<uintptr_t>(&F);
}

inline const Finding &findingOf(const Diagnostic &Warning) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return *reinterpret_cast<const Finding *>(Warning.getArgUInt(1));
}

} // namespace clang::embedded_align

#endif
