// Runs the checks on a file that has been parsed.

#ifndef EMBEDDED_ALIGN_UTILS_FINDING_RUNCHECKS_H
#define EMBEDDED_ALIGN_UTILS_FINDING_RUNCHECKS_H

#include "checks/program/ProgramLink.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "utils/embedded-align/finding/StoredFinding.h"
#include "utils/embedded-align/project/Project.h"

namespace clang::embedded_align::tool {

struct OwnedFinding {
  StoredFinding Finding;
  /// The function or global variable that it is in, or null.
  const Decl *Owner;
};

/// Checks, with the options of \p U, what \p Compiler has parsed or has made
/// from templates, and the \p Precompiled definitions of its preamble.
std::vector<OwnedFinding> runChecks(CompilerInstance &Compiler, const Unit &U,
                                    ArrayRef<Decl *> Instantiations,
                                    ArrayRef<Decl *> Precompiled,
                                    const ProgramLink &Program = {});

/// The options that \p U is checked with.
Expected<tidy::ClangTidyOptions> optionsOf(const Unit &U);

} // namespace clang::embedded_align::tool

#endif
