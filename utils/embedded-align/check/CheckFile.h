// Checks one file, with what is known of its headers from other files.

#ifndef EMBEDDED_ALIGN_UTILS_CHECK_CHECKFILE_H
#define EMBEDDED_ALIGN_UTILS_CHECK_CHECKFILE_H

#include "checks/program/ProgramLink.h"
#include "utils/embedded-align/cache/FileFindings.h"
#include "utils/embedded-align/project/Unit.h"

namespace clang::embedded_align::tool {

class Libraries;

/// The findings are the same with \p Saved headers as with none. Any error is a
/// CompileError.
Expected<FileFindings> checkFile(const Unit &U, Libraries *Saved,
                                 const ProgramLink &Program = {});

} // namespace clang::embedded_align::tool

#endif
