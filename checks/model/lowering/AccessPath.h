// An lvalue as a compiler sees it before optimising: a root, and the members,
// elements and casts that the one expression applies to it.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_ACCESSPATH_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_ACCESSPATH_H

#include "checks/model/Types.h"
#include "clang/AST/Expr.h"

namespace clang::embedded_align {

struct PathLink {
  enum Kind {
    Member,
    /// A base class.
    Base,
    /// `P[N]`.
    Element,
    /// `P + N`.
    Sum,
    /// An explicit cast from one object pointer to another.
    Cast,
    /// A conversion that the compiler never draws an alignment from.
    Reinterpret,
  };

  Kind Is;
  const Expr *E;
  /// The type of the object that the link leads to.
  QualType Type;
  const FieldDecl *Field = nullptr;
  /// The bytes added. For a bit-field, those before its first bit's byte.
  int64_t Offset = 0;
  /// The size of an element, if the index is not a constant.
  uint64_t Stride = 0;

  bool converts() const { return Is == Cast || Is == Reinterpret; }
};

struct AccessPath {
  /// A pointer's value, or an lvalue such as the name of a variable.
  const Expr *Root;
  /// The type of the object that Root names or points to.
  QualType RootType;
  /// From the root outwards.
  SmallVector<PathLink, 4> Links;

  /// The variable that the path stays within, if it follows no pointer.
  const VarDecl *variable() const;

  /// Whether the root is an integer that is cast to a pointer on the spot.
  bool startsAtInteger() const;

  /// The address, if that integer is a constant. Unknown indexes count as zero.
  std::optional<uint64_t> constantAddress(const ASTContext &Context) const;

  /// Whether \p Test accepts the type of any object on the way.
  bool anyType(llvm::function_ref<bool(QualType)> Test) const {
    return Test(RootType) || llvm::any_of(Links, [&](const PathLink &Link) {
             return Test(Link.Type);
           });
  }

  /// Whether an index on the way is not a constant.
  bool isIndexed() const {
    return llvm::any_of(Links, std::mem_fn(&PathLink::Stride));
  }

  /// The type of the object that \p Link is applied to.
  QualType typeBefore(const PathLink &Link) const {
    return &Link == Links.begin() ? RootType : std::prev(&Link)->Type;
  }

  /// The member that the path ends in, or ends in an element of.
  const FieldDecl *lastField() const;

  /// The bit-field that the path ends in, if it does.
  const FieldDecl *bitField() const;
};

/// The path to the object that \p E names or, as a pointer's value, points to.
AccessPath pathOf(const Expr &E, const ASTContext &Context);

} // namespace clang::embedded_align

#endif
