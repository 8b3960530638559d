// Which accesses lie side by side, as an optimiser sees it. It merges those
// into one instruction, which can need more alignment than each of them did.
//
// The address analysis cannot tell: `p[i]` and `p[i + 1]` are neighbours and
// `p[i]` and `p[j]` are not, though their bits are alike. So an address is
// taken as a sum of unknown terms and a constant, after inlining.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_NEIGHBOURS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_NEIGHBOURS_H

#include "checks/model/Code.h"

namespace clang::embedded_align {

struct Neighbourhood {
  /// The length of the run of adjacent objects, all read or all written and
  /// none of them volatile, that the access is in. It is counted up to four.
  unsigned Run = 1;
  /// A loop whose rounds can overlap moves the address, in any way.
  bool MovesInLoop = false;
  /// A loop moves it to the next object, so unrolling makes a run.
  bool StepsInLoop = false;
  /// Such a loop runs up to a constant, so any optimiser may unroll it.
  bool IsCounted = false;
  /// The code also works out the address of the next object.
  bool Advances = false;
};

/// The most that \p Use has around it, wherever its function is inlined.
Neighbourhood neighbourhoodOf(const Access &Use, Model &M);

} // namespace clang::embedded_align

#endif
