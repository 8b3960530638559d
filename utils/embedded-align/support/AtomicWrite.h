// Replaces files so that an interrupt or a full disk leaves each one whole.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_ATOMICWRITE_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_ATOMICWRITE_H

#include "utils/embedded-align/support/Errors.h"

namespace clang::embedded_align::tool {

struct FileContent {
  std::string Path;
  std::string Bytes;
};

/// Writes every file beside its target, and renames them only once all are on
/// the disk. Permissions and symbolic links are kept, and a read-only target is
/// an error.
Error writeAtomically(ArrayRef<FileContent> Files);

/// Writes a report: atomically to a file, and directly to a device, a pipe or
/// "-", which is standard output.
Error writeOutput(const FileContent &Output);

} // namespace clang::embedded_align::tool

#endif
