// `check --fix`: makes the fixes, and tells the user which were left out.

#ifndef EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_FIXFINDINGS_H
#define EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_FIXFINDINGS_H

#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/options/CommandLine.h"

namespace clang::embedded_align::tool {

Error fixFindings(ArrayRef<StoredFinding> Reported, const Options &Given);

} // namespace clang::embedded_align::tool

#endif
