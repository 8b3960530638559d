// Questions about a type that are safe to ask of incomplete and broken code.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_TYPES_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_TYPES_H

#include "clang/AST/Type.h"
#include "llvm/Support/Alignment.h"
#include <optional>

namespace clang::embedded_align {

/// The definition of the struct that \p Type is, or is an array of. Null if
/// there is none.
const RecordDecl *recordIn(QualType Type);

/// The tag of \p Record, or else its typedef's name. Empty if it has neither.
StringRef identifierOf(const RecordDecl &Record);

/// Whether any packing applies to \p Field, even one that changes nothing.
bool packsMember(const FieldDecl &Field);

/// Whether \p Type is a pointer or has one in it. Such an object means nothing
/// outside the program, so it is no part of a frame or a file.
bool holdsPointer(QualType Type);
bool holdsPointer(const RecordDecl &Record);

/// Whether \p Type has a size and an alignment that can be asked for.
bool hasLayout(QualType Type);

/// The alignment of \p Type as the language states it; 1 if it has none.
llvm::Align alignmentOf(QualType Type, const ASTContext &Context);

/// The alignment that \p Variable is declared with. What an ABI adds for large
/// arrays is left out, since the code may be built for another one.
llvm::Align declaredAlignment(const VarDecl &Variable);

/// Whether \p Type is a pointer, a reference, or an integer as wide as one.
bool canHoldAddress(QualType Type, const ASTContext &Context);

/// The size of \p Type in bytes, if it is a constant.
std::optional<int64_t> sizeOf(QualType Type, const ASTContext &Context);

} // namespace clang::embedded_align

#endif
