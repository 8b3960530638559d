// Who calls each function, and who stores to each variable and field.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_FILEINDEX_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_FILEINDEX_H

#include "checks/model/Cell.h"
#include "checks/model/Code.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

class FileIndex {
public:
  /// Only the code of \p Owners is looked at.
  FileIndex(ASTContext &Context, Code &Bodies, ArrayRef<const Decl *> Owners);

  /// Whether the address of \p Named is taken.
  bool escapes(const ValueDecl &Named) const {
    return Escaped.contains(Named.getCanonicalDecl());
  }

  /// Whether any of the code makes a pointer from a plain integer.
  bool hasFixedAddresses() const { return HasFixedAddresses; }

  ArrayRef<Site> callsTo(const FunctionDecl &Function) const;

  /// Whether \p Function can be called other than from callsTo.
  bool hasUnseenCallers(const FunctionDecl &Function) const;

  struct Store {
    /// An assignment or increment, or else the initialiser itself.
    Site At;
    bool IsInitializer;
    Cell To;
  };

  /// All that a cell can hold.
  struct Contents {
    SmallVector<const Store *> Stores;
    bool MayBeZero = false;
    /// Code that is not seen can store to it too.
    bool IsOpen = false;
    /// It is a field that this file stores to, and that no other can name.
    bool IsPrivate = false;
  };
  Contents contentsOf(Cell Loaded) const;

private:
  void scan(const Decl &Owner);
  void scanExpr(Site S);
  void addInitializers(const Decl &Owner, const Expr &Init, Cell Whole);
  void addStore(const Store &S);
  bool isSealed(const VarDecl &Root, const FieldDecl *Field) const;
  bool mayBeSame(Cell Stored, Cell Loaded, bool IsSealed) const;
  bool startsWithZeros(const VarDecl &Root) const;
  bool isPrivate(const FieldDecl &Field) const;

  ASTContext &Context;
  Code &Bodies;

  bool HasFixedAddresses = false;
  /// Names and lists that the expression above them has accounted for.
  llvm::SmallPtrSet<const Expr *, 16> Accounted;

  llvm::DenseMap<const Decl *, SmallVector<Site, 1>> Calls;
  llvm::DenseMap<const Decl *, SmallVector<Store, 1>> Stores;
  /// Functions, variables and fields whose address is taken.
  llvm::DenseSet<const Decl *> Escaped;
  /// Variables that are given a value other than one member at a time.
  llvm::DenseSet<const Decl *> Copied;
  /// Variables that are accessed through a member of a union.
  llvm::DenseSet<const Decl *> Overlaid;
  /// Variables whose initialiser leaves some members zero.
  llvm::DenseSet<const Decl *> PartlyZero;
};

} // namespace clang::embedded_align

#endif
