// Finds the structs of a translation unit, and how it uses them.

#ifndef EMBEDDED_ALIGN_UTILS_LAYOUT_RECORDS_H
#define EMBEDDED_ALIGN_UTILS_LAYOUT_RECORDS_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align::tool {

class Records {
public:
  explicit Records(ASTContext &AST);

  /// The structs, classes and unions that are defined, instantiations included.
  ArrayRef<const RecordDecl *> all() const { return Defined.getArrayRef(); }

  /// Those that have \p Name as their tag or as a typedef. A leading `struct`,
  /// `class` or `union` is ignored.
  std::vector<const RecordDecl *> named(StringRef Name) const;

  /// Whether \p Record has a volatile member, is used as volatile or at a
  /// constant address, or is part of a struct that is so used.
  bool isRegisterMap(const RecordDecl &Record) const {
    return WithVolatile.contains(&Record) || Mapped.contains(&Record);
  }

private:
  class Finder;

  llvm::SetVector<const RecordDecl *> Defined;
  std::vector<const TypedefNameDecl *> Aliases;
  llvm::DenseSet<const RecordDecl *> WithVolatile, Mapped;
};

} // namespace clang::embedded_align::tool

#endif
