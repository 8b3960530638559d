// Makes Clang parse as GCC does, where no flag can.
//
// Each part changes a compiler that has not yet read its file. A plugin applies
// them, since that is the one way into the compilers that clangd and clang-tidy
// make. No part moves any text, so places and fixes hold for the file on disk.

#ifndef EMBEDDED_ALIGN_UTILS_PROJECT_GCC_EMULATION_EMULATION_H
#define EMBEDDED_ALIGN_UTILS_PROJECT_GCC_EMULATION_EMULATION_H

#include "utils/embedded-align/project/gcc/emulation/Dialect.h"
#include "utils/embedded-align/support/Errors.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/Frontend/CompilerInstance.h"

namespace clang::embedded_align::tool {

/// Reports an error in the file.
void reject(const Twine &Why, DiagnosticsEngine &Diags,
            SourceLocation Where = {});

/// Gives the target GCC's basic types, and says if the back end still fits it.
bool adoptTypes(CompilerInstance &Compiler, const Dialect &Gcc);

/// Shows Clang's identity to the toolchain's headers, and GCC's to all others.
void switchIdentity(CompilerInstance &Compiler, const Dialect &Gcc);

/// Reads the pragmas that change a layout by GCC's rules.
void readPragmasAsGcc(Preprocessor &PP, const Dialect &Gcc);

/// Makes a listener that gives each struct GCC's layout, or else rejects it.
std::unique_ptr<ASTMutationListener> followLayouts(CompilerInstance &Compiler,
                                                   const Dialect &Gcc);

/// Turns off the errors for code that GCC accepts and Clang can represent.
void tolerateErrors(DiagnosticsEngine &Diags);

/// Mends the tokens of declarations that only GCC accepts.
void mendDeclarations(Sema &S);

/// Lets an array of variable length have an initialiser in C++.
void allowArrayInitialisers(Sema &S);

} // namespace clang::embedded_align::tool

#endif
