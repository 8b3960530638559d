// Finds the files that the command needs beside itself.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FILES_INSTALLATION_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FILES_INSTALLATION_H

#include "clang/Basic/LLVM.h"
#include <string>

namespace clang::embedded_align::tool {

/// The driver of the Clang that the command is linked with. It is never run.
StringRef clangPath();

/// The folder of that Clang's own headers.
StringRef clangResourceFolder();

/// The folder of the headers that reconcile Clang's with GCC's.
std::string gccAdapterHeaders();

/// The folder of the headers that stand in for those of Arm's and IAR's
/// compilers.
std::string vendorHeaders();

} // namespace clang::embedded_align::tool

#endif
