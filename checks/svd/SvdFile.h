// Loads an SVD file without parsing it more than once. Its XML takes a good
// part of the time of a whole compile, and each compile is a new process, so
// the result is also kept on disk.

#ifndef EMBEDDED_ALIGN_CHECKS_SVD_SVDFILE_H
#define EMBEDDED_ALIGN_CHECKS_SVD_SVDFILE_H

#include "checks/support/CacheFolder.h"
#include "checks/svd/Svd.h"
#include "llvm/Support/Error.h"
#include <memory>

namespace clang::embedded_align {

/// The device that the file at \p Path describes now. \p Cache has an
/// image of each text that has been parsed. Safe to call from several threads
/// and processes.
Expected<std::shared_ptr<const Svd>> loadSvd(StringRef Path,
                                             const CacheFolder &Cache);

} // namespace clang::embedded_align

#endif
