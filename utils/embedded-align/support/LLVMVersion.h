// Everything in the command that differs between the supported LLVM versions.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_LLVMVERSION_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_LLVMVERSION_H

#include "clang/AST/Decl.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Config/llvm-config.h"

#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Options/Options.h"
#else
#include "clang/Driver/Options.h"
#include "clang/Frontend/Utils.h"
#endif

namespace clang::embedded_align::tool {

#if LLVM_VERSION_MAJOR < 22
namespace options = driver::options;
using driver::getDriverOptTable;
#endif

inline unsigned bitWidth(const FieldDecl &Field) {
#if LLVM_VERSION_MAJOR >= 20
  return Field.getBitWidthValue();
#else
  return Field.getBitWidthValue(Field.getASTContext());
#endif
}

/// Makes an engine that owns neither \p Options nor \p Client.
inline IntrusiveRefCntPtr<DiagnosticsEngine>
createEngine(DiagnosticOptions &Options, DiagnosticConsumer &Client) {
#if LLVM_VERSION_MAJOR >= 21
  DiagnosticOptions &Given = Options;
#else
  auto Given = llvm::makeIntrusiveRefCnt<DiagnosticOptions>(Options);
#endif
  return llvm::makeIntrusiveRefCnt<DiagnosticsEngine>(
      llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Given, &Client,
      /*ShouldOwnClient=*/false);
}

/// Makes a compiler that reads through \p Files and reports to \p Client.
inline std::unique_ptr<CompilerInstance>
createCompiler(std::shared_ptr<CompilerInvocation> Invocation,
               IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
               DiagnosticConsumer &Client) {
#if LLVM_VERSION_MAJOR >= 21
  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
#else
  auto Compiler = std::make_unique<CompilerInstance>();
  Compiler->setInvocation(std::move(Invocation));
#endif
#if LLVM_VERSION_MAJOR >= 22
  Compiler->createVirtualFileSystem(std::move(Files), &Client);
  Compiler->createDiagnostics(&Client, /*ShouldOwnClient=*/false);
  Compiler->createFileManager();
#else
#if LLVM_VERSION_MAJOR >= 20
  Compiler->createDiagnostics(*Files, &Client, /*ShouldOwnClient=*/false);
#else
  Compiler->createDiagnostics(&Client, /*ShouldOwnClient=*/false);
#endif
  Compiler->createFileManager(createVFSFromCompilerInvocation(
      Compiler->getInvocation(), Compiler->getDiagnostics(), std::move(Files)));
#endif
  return Compiler;
}

/// \p Target, as the factories of `llvm::Target` take it.
#if LLVM_VERSION_MAJOR >= 22
inline auto &tripleArgument(const llvm::Triple &Target) { return Target; }
#else
inline auto &tripleArgument(const llvm::Triple &Target) { return Target.str(); }
#endif

} // namespace clang::embedded_align::tool

#endif
