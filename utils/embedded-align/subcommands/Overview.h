// Adds for the HTML page what the other subcommands know: the structs that are
// misaligned, wasteful or the cause of a finding, and the cost in bytes.

#ifndef EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_OVERVIEW_H
#define EMBEDDED_ALIGN_UTILS_SUBCOMMANDS_OVERVIEW_H

#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/report/Report.h"

namespace clang::embedded_align::tool {

Error addOverview(Report &R, const Project &Files, const Workers &Pool);

} // namespace clang::embedded_align::tool

#endif
