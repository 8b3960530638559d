// Collects the struct layouts of a project.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_LAYOUT_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_LAYOUT_H

#include "utils/embedded-align/layout/StructLayout.h"
#include "utils/embedded-align/project/Project.h"

namespace clang::embedded_align::tool {

struct LayoutOutcome {
  /// By place. A struct is here once for each layout that it is given.
  std::vector<StructLayout> Structs;
  std::vector<Failure> Failures;
  /// The names that no file defines.
  std::vector<std::string> Missing;
};

/// Lays out the structs called \p Names. With no names, lays out all that have
/// one, outside system headers.
LayoutOutcome layOutProject(const Project &Files, const Workers &Pool,
                            ArrayRef<std::string> Names);

} // namespace clang::embedded_align::tool

#endif
