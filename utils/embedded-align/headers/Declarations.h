// Tells by which name a file can come to use a declaration.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_DECLARATIONS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_DECLARATIONS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
class Decl;
class IdentifierInfo;
} // namespace clang

namespace clang::embedded_align::tool {

/// Visits the written declarations that are outside all functions and classes,
/// and those within that can be named from outside.
void forEachDeclaration(const ASTContext &AST,
                        llvm::function_ref<void(const Decl &)> Visit);

/// The name that is in any code which depends on \p D. Null if there is none,
/// as for an operator, or if \p D is emitted even when it is not used.
const IdentifierInfo *nameThatUses(const Decl &D);

} // namespace clang::embedded_align::tool

#endif
