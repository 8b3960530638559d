// Runs Clang on one file, in this process, without writing anything.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FRONTEND_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FRONTEND_H

#include "utils/embedded-align/support/Errors.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::embedded_align::tool {

class Frontend {
public:
  using FileSystem = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

  /// The disk, as seen from \p Directory.
  static Expected<FileSystem> filesFrom(StringRef Directory);

  /// Prepares to compile \p File as \p Command would.
  static Expected<Frontend>
  create(FileSystem Files, ArrayRef<std::string> Command, StringRef File);

  /// The same compile of another file, without running the driver again.
  Frontend forFile(StringRef File) const;

  /// Runs \p Action. If the file does not compile, the error quotes Clang.
  /// The object goes to \p Output.
  Error run(FrontendAction &Action,
            std::unique_ptr<llvm::raw_pwrite_stream> Output = nullptr) const;

  /// Parses the file, and calls \p Inspect if it compiles.
  Error parse(llvm::function_ref<void(ASTContext &)> Inspect) const;

  /// Both may be changed between runs.
  CompilerInvocation Invocation;
  FileSystem Files;
};

} // namespace clang::embedded_align::tool

#endif
