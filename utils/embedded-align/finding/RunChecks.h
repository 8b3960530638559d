// Runs the checks on a file that has been parsed.

#ifndef EMBEDDED_ALIGN_UTILS_FINDING_RUNCHECKS_H
#define EMBEDDED_ALIGN_UTILS_FINDING_RUNCHECKS_H

#include "checks/program/ProgramLink.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/project/Project.h"

namespace clang::embedded_align::tool {

/// Makes a consumer that checks what \p Compiler parses, with the options of
/// \p U, and adds to \p Findings. \p Options are those of `optionsOf`, if it
/// gave any.
std::unique_ptr<ASTConsumer> createFinder(CompilerInstance &Compiler,
                                          const Unit &U,
                                          const tidy::ClangTidyOptions *Options,
                                          const ProgramLink &Program,
                                          std::vector<StoredFinding> &Findings);

/// The options that \p U is checked with.
Expected<tidy::ClangTidyOptions> optionsOf(const Unit &U);

} // namespace clang::embedded_align::tool

#endif
