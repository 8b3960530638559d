// Which findings clang-tidy's header and line filters let through.

#ifndef EMBEDDED_ALIGN_CHECKS_BASE_FILTERS_H
#define EMBEDDED_ALIGN_CHECKS_BASE_FILTERS_H

#include "checks/finding/Finding.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"

namespace clang::embedded_align {

/// As in clang-tidy, one note that passes a filter is enough.
bool passesFilters(const Finding &F, const tidy::ClangTidyContext &Context,
                   const SourceManager &SM);

} // namespace clang::embedded_align

#endif
