// Runs the checks on every file of a project.

#ifndef EMBEDDED_ALIGN_UTILS_CHECK_CHECK_H
#define EMBEDDED_ALIGN_UTILS_CHECK_CHECK_H

#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/project/Project.h"
#include <chrono>

namespace clang::embedded_align::tool {

class LinkedProgram;
class Placements;
class ResultCache;
struct Firmware;

struct CheckOutcome {
  /// Sorted, and each once.
  std::vector<StoredFinding> Findings;
  std::vector<Failure> Failures;
  /// How many files used headers that others had read, and how many were judged
  /// again with the facts of the others.
  size_t OnSavedHeaders = 0, Rejudged = 0;
  /// The time that it took to link the shards and solve them.
  std::chrono::duration<double> LinkTime = {};
  /// Why the image was not used.
  std::optional<std::string> ImageProblem;
  /// How many selected files the image lacks, and how many findings are in code
  /// that it has dropped or has compiled otherwise.
  size_t Unlinked = 0, Dropped = 0, Contradicted = 0;
};

struct CheckPlan {
  /// All that the build compiles, and the part of it that is reported on.
  const Project &Program, &Selected;
  /// Its path. Without one, unseen code may call whatever the files export.
  std::string Database;
  bool SharesHeaders;
  /// Leave the facts in the cache, for the other hosts.
  bool StoresFacts;
  /// The image that the program is linked into, or null.
  Firmware *Linked = nullptr;
  /// If set, is shown the linked shards, and with an image its variables.
  std::function<void(const LinkedProgram &, const Placements *)> Inspect =
      nullptr;
};

/// Sums up each file of the program, links the sums, and judges again the
/// selected files that the others bear on.
CheckOutcome checkProject(const CheckPlan &Plan, const Workers &Pool,
                          ResultCache &Results);

} // namespace clang::embedded_align::tool

#endif
