// Measures what packing or position independence costs a project.

#ifndef EMBEDDED_ALIGN_UTILS_SIZE_SIZE_H
#define EMBEDDED_ALIGN_UTILS_SIZE_SIZE_H

#include "utils/embedded-align/project/Project.h"
#include "utils/embedded-align/size/Measure.h"

namespace clang::embedded_align::tool {

struct SizeOutcome {
  SizeReport Sizes;
  std::vector<Failure> Failures;
};

/// It is an error if the struct to unpack is packed in no file. With the
/// default question, \p Alongside is shown each file's AST.
Expected<SizeOutcome> sizeProject(const Project &Files, const Workers &Pool,
                                  const SizeQuestion &Question,
                                  const ConsumerFactory &Alongside = nullptr);

} // namespace clang::embedded_align::tool

#endif
