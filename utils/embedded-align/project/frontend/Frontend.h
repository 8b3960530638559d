// Runs Clang on one file, in this process, without writing anything.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_FRONTEND_FRONTEND_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_FRONTEND_FRONTEND_H

#include "utils/embedded-align/project/frontend/ErrorLog.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::embedded_align::tool {

/// The groups of Clang's warnings that are errors by default, and so survive
/// `-w`.
ArrayRef<StringRef> warningsThatAreErrors();

class Frontend {
public:
  using FileSystem = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

  /// A file with more errors is given up.
  static constexpr unsigned ErrorLimit = 1000;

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

  /// The same, for an action that may excuse the errors in \p Log.
  Error run(FrontendAction &Action, ErrorLog &Log,
            std::unique_ptr<llvm::raw_pwrite_stream> Output = nullptr) const;

  /// Parses the file, and calls \p Inspect if it compiles.
  Error parse(llvm::function_ref<void(ASTContext &)> Inspect) const;

  /// Calls \p Inspect in any case, and fails on the errors that it leaves.
  Error parseWithErrors(
      llvm::function_ref<void(ASTContext &, ErrorLog &)> Inspect) const;

  /// Both may be changed between runs.
  CompilerInvocation Invocation;
  FileSystem Files;
};

} // namespace clang::embedded_align::tool

#endif
