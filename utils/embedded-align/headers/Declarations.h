// Tells by which names a file can come to use a declaration.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_DECLARATIONS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_DECLARATIONS_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class ASTContext;
class Decl;
class IdentifierInfo;
class NamedDecl;
} // namespace clang

namespace clang::embedded_align::tool {

/// Visits the written declarations that are outside all functions and classes,
/// and those within that can be named from outside.
void forEachDeclaration(const ASTContext &AST,
                        llvm::function_ref<void(const Decl &)> Visit);

/// Any code that depends on \p D has one of these names. There are none if it
/// can take effect otherwise, or is emitted even when it is not used.
SmallVector<const IdentifierInfo *, 2> namesThatUse(const Decl &D);

/// A bit, above the lowest, for those traits of \p D that can change what a
/// later declaration with its name means.
uint16_t kindOf(const Decl &D);

/// The member functions that \p D declares or defines, and whose absence only
/// code with their names could notice.
SmallVector<const NamedDecl *> optionalMembers(const Decl &D);

/// Whether the file has a line such as `template class Queue<int>;`, which
/// emits members without naming them.
bool instantiatesWholeClass(const ASTContext &AST);

} // namespace clang::embedded_align::tool

#endif
