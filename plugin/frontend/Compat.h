// What differs between the supported versions of clang-tidy's library.

#ifndef EMBEDDED_ALIGN_PLUGIN_FRONTEND_COMPAT_H
#define EMBEDDED_ALIGN_PLUGIN_FRONTEND_COMPAT_H

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "llvm/Config/llvm-config.h"

namespace clang::embedded_align {

/// Makes the engine through which \p Context reports to \p Client.
inline std::unique_ptr<DiagnosticsEngine>
connectDiagnostics(tidy::ClangTidyContext &Context,
                   DiagnosticConsumer &Client) {
  auto IDs = llvm::makeIntrusiveRefCnt<DiagnosticIDs>();
#if LLVM_VERSION_MAJOR >= 21
  auto Options = std::make_unique<DiagnosticOptions>();
  auto Engine = std::make_unique<DiagnosticsEngine>(IDs, *Options, &Client,
                                                    /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(std::move(Options), Engine.get());
#else
  auto Engine = std::make_unique<DiagnosticsEngine>(
      IDs, llvm::makeIntrusiveRefCnt<DiagnosticOptions>(), &Client,
      /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(Engine.get());
#endif
  return Engine;
}

} // namespace clang::embedded_align

#endif
