// Measures what packing or position independence costs a project.

#ifndef EMBEDDED_ALIGN_UTILS_SIZE_SIZE_H
#define EMBEDDED_ALIGN_UTILS_SIZE_SIZE_H

#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/size/SizeReport.h"

namespace clang::embedded_align::tool {

struct SizeOutcome {
  SizeReport Sizes;
  std::vector<Failure> Failures;
};

/// It is an error if the struct to unpack is packed in no file.
Expected<SizeOutcome> sizeProject(const Project &Files, const Workers &Pool,
                                  const SizeQuestion &Question);

} // namespace clang::embedded_align::tool

#endif
