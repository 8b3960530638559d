// Who calls each function and who stores to each variable and field, in the
// traversal scope and in all that it refers to.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_FILEINDEX_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_FILEINDEX_H

#include "checks/model/Code.h"
#include "checks/model/address/Cell.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

class FileIndex {
public:
  /// \p WithUnused adds the inline and static definitions of headers that the
  /// unit does not refer to.
  FileIndex(ASTContext &Context, Code &Bodies, bool WithUnused);

  bool covers(const Decl &Owner) const { return Seen.contains(&Owner); }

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
    /// The stores may go to other objects, or be out of order with the load.
    bool IsDoubtful = false;
    /// It is declared as bytes, but is another module's untyped storage: this
    /// file never sets it, and keeps viewing it as an array of wider numbers.
    bool IsUntyped = false;
  };
  Contents contentsOf(Cell Loaded) const;

private:
  void enqueue(const Decl *D);
  void scan(const Decl &Owner);
  void scanExpr(Site S);
  void addInitializers(const Decl &Owner, const Expr &Init, Cell Whole);
  void addStore(const Store &S);

  ASTContext &Context;
  Code &Bodies;

  bool HasFixedAddresses = false;
  SmallVector<const Decl *> Pending;
  llvm::DenseSet<const Decl *> Seen;
  /// Names and lists that the expression above them has accounted for.
  llvm::SmallPtrSet<const Expr *, 16> Accounted;

  llvm::DenseMap<const Decl *, SmallVector<Site, 1>> Calls;
  llvm::DenseMap<const Decl *, SmallVector<Store, 1>> Stores;
  /// The function of each cast of a field to a pointer to wider numbers.
  llvm::DenseMap<const Decl *, SmallVector<const Decl *, 2>> Views;
  /// Functions, variables and fields whose address is taken.
  llvm::DenseSet<const Decl *> Escaped;
  /// Variables that are given a value other than one member at a time.
  llvm::DenseSet<const Decl *> Copied;
  /// Variables whose initialiser leaves some members zero.
  llvm::DenseSet<const Decl *> PartlyZero;
};

} // namespace clang::embedded_align

#endif
