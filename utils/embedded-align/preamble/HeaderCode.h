// Knows which of a preamble's functions a file can change the findings of.
//
// An address travels through calls, globals and fields. So the definitions of a
// preamble fall into groups that share none of these, and a file that loads
// nothing of a group leaves its findings as they were in the preamble alone.

#ifndef EMBEDDED_ALIGN_UTILS_PREAMBLE_HEADERCODE_H
#define EMBEDDED_ALIGN_UTILS_PREAMBLE_HEADERCODE_H

#include "clang/AST/DeclID.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include <vector>

namespace clang {
class ASTContext;
class ASTReader;
class ASTWriter;
class Decl;
} // namespace clang

namespace clang::embedded_align::tool {

class HeaderCode {
public:
  using Group = unsigned;

  /// Groups the code of the preamble that \p Writer has written from \p AST.
  HeaderCode(ASTContext &AST, ASTWriter &Writer);

  /// The group of \p Definition, which is in the AST that was written.
  std::optional<Group> groupOf(const Decl &Definition) const;

  /// The groups that a file is tied to, given what its parse has \p Loaded.
  llvm::DenseSet<Group> groupsTouched(ASTReader &Reader,
                                      ArrayRef<const Decl *> Loaded) const;

  /// Loads the definitions of \p Groups, in the order of the source.
  std::vector<Decl *> load(ASTReader &Reader,
                           const llvm::DenseSet<Group> &Groups) const;

private:
  class Builder;

  /// Definitions, globals and fields are numbered as nodes.
  llvm::IntEqClasses Ties;
  /// The keys are never followed: they outlive their AST.
  llvm::DenseMap<const Decl *, unsigned> NodesByDecl;
  llvm::DenseMap<uint64_t, unsigned> NodesByID;
  /// The callers of each function that the preamble only declares. They matter
  /// to a file that defines it.
  llvm::DenseMap<uint64_t, SmallVector<unsigned, 2>> CallersByID;
  std::vector<std::pair<LocalDeclID, unsigned>> Definitions;
};

} // namespace clang::embedded_align::tool

#endif
