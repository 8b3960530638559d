// Checks one file, on a shared preamble where one fits it.

#ifndef EMBEDDED_ALIGN_UTILS_CHECK_CHECKFILE_H
#define EMBEDDED_ALIGN_UTILS_CHECK_CHECKFILE_H

#include "utils/embedded-align/cache/FileFindings.h"
#include "utils/embedded-align/preamble/PreambleCache.h"

namespace clang::embedded_align::tool {

/// The findings are the same with a \p Cache as with none. Any error is a
/// CompileError.
Expected<FileFindings> checkFile(const Unit &U, PreambleCache *Cache,
                                 const ProgramLink &Program = {});

} // namespace clang::embedded_align::tool

#endif
