#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/model/ClangVersion.h"
#include "clang/AST/ASTContext.h"

using llvm::Align;

namespace clang::embedded_align {

/// What code generation takes from \p Type. That is less than the type says of
/// the address where it is incomplete or `__unaligned`.
static Align trustedAlignment(QualType Type, const ASTContext &Context) {
  if (Type->isIncompleteArrayType() || Type->isVariableArrayType())
    Type = Context.getBaseElementType(Type);
  if (!hasLayout(Type) || Type.getQualifiers().hasUnaligned())
    return Align(1);
  return Context.getTypeAlignInChars(Type).getAsAlign();
}

/// Whether the type that \p Link leads to replaces what was assumed so far.
/// \p IsDeclared says that this came from a variable's or member's declaration.
static bool trustsType(const PathLink &Link, QualType From, bool IsDeclared,
                       const ASTContext &Context, Compiler By) {
  // GCC sees through a cast only where it folds `*(T *)&X` back to X.
  if (By == Compiler::Gcc)
    return Link.converts() &&
           !(IsDeclared && Context.hasSameUnqualifiedType(From, Link.Type));
  if (Link.Is == PathLink::Sum)
    return !PointerSumKeepsAlignment;
  return Link.Is == PathLink::Cast && !IsDeclared;
}

AssumedAlignment assumedAlignment(const AccessPath &Path,
                                  const ASTContext &Context, Compiler By) {
  const VarDecl *Variable = Path.variable();
  bool IsDeclared = Variable && !Variable->isInvalidDecl();
  AssumedAlignment Assumed{IsDeclared
                               ? Context.getDeclAlign(Variable).getAsAlign()
                               : trustedAlignment(Path.RootType, Context)};
  for (const PathLink &Link : Path.Links) {
    if (trustsType(Link, Path.typeBefore(Link), IsDeclared, Context, By)) {
      Assumed = {trustedAlignment(Link.Type, Context)};
      IsDeclared = false;
    } else {
      // Clang keeps an alignment only; GCC also the distance from it.
      if (By != Compiler::Gcc)
        Assumed = {Assumed.alignment(), 0, Assumed.PackedBy};
      Assumed.Base = llvm::commonAlignment(Assumed.Base, Link.Stride);
      Assumed.Offset += Link.Offset;
      // GCC counts from the object that a pointer is moved to.
      if (By == Compiler::Gcc && !IsDeclared && !Link.Field &&
          Link.Is != PathLink::Base)
        Assumed = {Assumed.alignment()};
    }
    if (!Link.Field)
      continue;
    IsDeclared = true;
    if (std::optional<Packing> Packed = packingOf(*Link.Field))
      Assumed.PackedBy = Packed;
  }
  return Assumed;
}

} // namespace clang::embedded_align
