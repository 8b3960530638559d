// Follows the addresses of a line back, as far as one file shows them.

#ifndef EMBEDDED_ALIGN_UTILS_EXPLAIN_LEADS_H
#define EMBEDDED_ALIGN_UTILS_EXPLAIN_LEADS_H

#include "checks/model/Model.h"
#include "checks/model/program/Shard.h"
#include "utils/embedded-align/explain/Question.h"
#include "utils/embedded-align/finding/StoredFinding.h"

namespace clang::embedded_align::tool {

/// What happens to an address between some place and the access.
struct Journey {
  /// Its Offset is added on the way.
  Claim Needs;
  /// The logarithm of the steps by which that offset varies.
  uint8_t Stride = 32;
  std::vector<StoredNote> Steps = {};
};

/// One place that an address can come from.
struct Lead {
  /// Nothing if the address is aligned.
  std::optional<Certainty> Is;
  std::string Summary, Fix;
  /// Says how the origin is aligned and placed; never empty.
  std::vector<StoredNote> Origin;
  Journey Onward;
  /// The variable, or else the entity that other code supplies; or 0.
  Key From = 0;
  /// Where the image has the variable, and whether that aligns the address.
  std::optional<uint64_t> Start;
  bool IsAlignedInImage = false;
};

struct TracedAccess {
  StoredNote What;
  std::vector<Lead> Leads;
};

/// The accesses that \p Asked can mean; failing those, the line's conversions.
std::vector<TracedAccess> traceLine(const Question &Asked, Model &M);

/// A supply of the file, and the way from there to the access.
struct Handoff {
  const Supply *What;
  Journey Onward;
  /// The position of that access among those that are traced.
  size_t Access;
};

/// Adds to \p Accesses the leads that each of \p Handoffs gives.
void traceSupplies(ArrayRef<Handoff> Handoffs, Model &M,
                   MutableArrayRef<TracedAccess> Accesses);

} // namespace clang::embedded_align::tool

#endif
