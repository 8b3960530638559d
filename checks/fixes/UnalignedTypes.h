// Finds or declares the typedef that lets a number lie at any address.

#ifndef EMBEDDED_ALIGN_CHECKS_FIXES_UNALIGNEDTYPES_H
#define EMBEDDED_ALIGN_CHECKS_FIXES_UNALIGNEDTYPES_H

#include "checks/fixes/Outline.h"
#include "clang/AST/Type.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::embedded_align {

struct UnalignedType {
  std::string Name;
  /// The edit that declares it, unless the code already does.
  std::optional<FixItHint> Declaration = std::nullopt;
};

/// Whether a fix could choose \p Name, and so must know what else has it.
inline bool mayNameUnalignedType(StringRef Name) {
  return Name.contains("unaligned");
}

class UnalignedTypes {
public:
  explicit UnalignedTypes(Model &M) : M(M) {}

  /// The twin of \p Number for the code at \p Use, which is in a file's text.
  /// Nothing if there is no place to declare it.
  std::optional<UnalignedType> at(SourceLocation Use, QualType Number);

private:
  SmallVector<const OuterDeclaration *> placesFor(SourceLocation Use,
                                                  QualType Number);
  bool isDeclared(StringRef Name, SourceLocation Use, QualType Number);
  bool isTaken(StringRef Name, FileID File) const;

  Model &M;
  /// The place that each name has been given to.
  std::map<std::string, SourceLocation> Planned;
};

} // namespace clang::embedded_align

#endif
