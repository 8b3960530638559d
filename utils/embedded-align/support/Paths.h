// Gives each file one name inside the command, and a short one in reports.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_PATHS_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_PATHS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace clang::embedded_align::tool {

/// \p Path made absolute against \p Directory, or else the working directory.
std::string absolutePath(StringRef Path, StringRef Directory = {});

/// The absolute path without links or dots, as far as the file exists.
std::string canonicalPath(StringRef Path, StringRef Directory = {});

/// Whether \p Path is \p Folder or lies under it. Both are canonical.
bool isWithin(StringRef Path, StringRef Folder);

/// The canonical \p Path, relative to the working directory if it is under it.
std::string displayPath(StringRef Path);

} // namespace clang::embedded_align::tool

#endif
