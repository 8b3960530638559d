// Runs the checks inside a compiler instance, with the options of
// `.clang-tidy` and with `NOLINT` comments.

#ifndef EMBEDDED_ALIGN_PLUGIN_FRONTEND_CHECKCONSUMER_H
#define EMBEDDED_ALIGN_PLUGIN_FRONTEND_CHECKCONSUMER_H

#include "checks/program/ProgramLink.h"
#include "plugin/frontend/Configuration.h"
#include "plugin/frontend/Results.h"
#include "clang/AST/ASTConsumer.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace clang::embedded_align {

/// What a host asks of one run of the checks.
struct CheckRequest {
  OptionLayers Options;

  /// Which functions and global variables to check.
  enum { AllCode, UsedOnly, NoCode } Scope = UsedOnly;

  /// If set, is shown them before any finding is reported.
  std::function<void(ArrayRef<const Decl *>)> Checking;

  ProgramLink Program;

  /// Check a file that has errors. What they touch must be marked as invalid.
  bool DespiteErrors = false;

  /// Give each finding all the edits that it needs, even if another has them.
  bool SelfContainedFixes = false;

  /// If set, receives the `assumed` findings that the default level holds back.
  std::function<void(const CheckResult &)> HoldBack;

  /// Receives each finding, in source order, while the source manager lives.
  /// If it is empty, they go to the compiler's diagnostics.
  std::function<void(const CheckResult &)> Report;
};

/// Makes a consumer that checks \p File once it is parsed, unless it does not
/// compile. A bad configuration is an error in the compiler's diagnostics.
std::unique_ptr<ASTConsumer> createCheckConsumer(CompilerInstance &Compiler,
                                                 StringRef File,
                                                 CheckRequest Request);

} // namespace clang::embedded_align

#endif
