// Replaces files so that an interrupt or a full disk leaves each one whole.
//
// `llvm::writeToOutput` does not: it renames its file before it looks for a
// write error. It also drops permissions, replaces a link or a pipe, and takes
// a '%' in a folder's name for part of a pattern.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_ATOMICWRITE_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_ATOMICWRITE_H

#include "utils/embedded-align/support/Errors.h"

namespace clang::embedded_align::tool {

struct FileContent {
  std::string Path;
  std::string Bytes;
  /// If set, the file must still hold this when it is replaced.
  std::optional<StringRef> Replaces = {};
};

/// Writes every file beside its target, and renames them only once all are on
/// the disk. Permissions and symbolic links are kept, and a read-only target is
/// an error. An interrupt takes effect before the first rename or after the
/// last, and leaves no temporary file. The process must have one thread.
Error writeAtomically(ArrayRef<FileContent> Files);

/// Writes a report: atomically to a file, and directly to a device, a pipe or
/// "-", which is standard output.
Error writeOutput(const FileContent &Output);

} // namespace clang::embedded_align::tool

#endif
