// What places a member at less than its type's alignment.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_PACKING_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_LOWERING_PACKING_H

#include "checks/model/Model.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Alignment.h"
#include <optional>
#include <vector>

namespace clang::embedded_align {

struct Packing {
  enum Kind {
    /// `packed` on the struct.
    RecordAttribute,
    /// `packed` on the member.
    FieldAttribute,
    /// `#pragma pack`.
    Pragma,
    /// `-fpack-struct`.
    Flag,
  };

  Kind Is;
  const FieldDecl *Field;
  /// The alignment that the member is left with.
  llvm::Align Alignment;

  const RecordDecl &record() const { return *Field->getParent(); }
};

/// The packing that lowers the alignment of \p Field, if any does.
std::optional<Packing> packingOf(const FieldDecl &Field);

/// Finds where a packing is written.
class PackingSites {
public:
  explicit PackingSites(Model &M) : M(M) {}

  /// The attribute or pragma. Failing that, the struct's name.
  SourceLocation locate(const Packing &Packed);

private:
  struct PackPragma {
    SourceLocation Where;
    bool Pushes = false;
    bool Pops = false;
    /// The alignment that it sets; 0 if it gives none.
    unsigned Value = 0;
  };

  void scan(FileID File);
  SourceLocation pragmaAt(SourceLocation Record, llvm::Align Value);

  Model &M;
  llvm::DenseSet<FileID> Scanned;
  /// In the order of the translation unit.
  std::vector<PackPragma> Pragmas;
};

} // namespace clang::embedded_align

#endif
