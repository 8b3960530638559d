// Sums a file up for the rest of the program.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_PROGRAM_SHARDWRITER_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_PROGRAM_SHARDWRITER_H

#include "checks/model/Handovers.h"
#include "checks/model/address/Address.h"
#include "checks/model/program/Shard.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align {

/// \p A, which LocalAddresses has given, without its keys.
Source shapeOf(const Address &A);

/// Whether \p H is of a pointer or a reference, or an integer made of one.
bool carriesAddress(const Handover &H);

/// Calls \p Visit for each handover of \p Owner that can matter to other
/// functions, with a key that edits to the others leave as it is.
void forEachSupply(const Decl &Owner, Model &M,
                   llvm::function_ref<void(const Handover &, Key Site)> Visit);

/// The values of the integer arguments of \p Function with which one of
/// \p Places runs. One that may have any value is left out.
std::vector<ArgumentRange> argumentsFor(const FunctionDecl &Function,
                                        ArrayRef<Site> Places, Model &M);

class ShardWriter {
public:
  explicit ShardWriter(Model &M) : M(M) {}

  /// Says that the code at \p Where needs \p What of the address \p Of, if that
  /// is up to the code which supplies it.
  void addClaim(const Address &Of, Claim What, SourceLocation Where);
  /// The same of where another file's \p Variable lies.
  void addClaim(const VarDecl &Variable, Claim What);
  /// Takes back the claims at \p Where, whose finding a comment suppresses.
  void withdraw(SourceLocation Where);

  Shard finish();

private:
  unsigned wordFor(StringRef Text);
  unsigned callAt(const Expr *Call);
  Source sourceOf(const Address &A);
  void addSupply(const Decl &Owner, const Handover &H, Key Site, Source From);
  void addPointer(const Decl &Owner, const Handover &H, Key Site);
  void addInteger(const Decl &Owner, const Handover &H, Key Site);
  void addFunctions(const Decl &Owner);
  void addReads(const Decl &Owner);
  void addDefinition(const ValueDecl &D);

  Model &M;
  Shard Out;
  llvm::StringMap<unsigned> Words;
  llvm::DenseMap<const Expr *, unsigned> Calls;
  llvm::SetVector<Key> Opened, Read, Counts;
  /// Some integer that is no constant is made a pointer.
  bool ComputesAddresses = false;
  /// The positions in Out.Claims of those at each place.
  llvm::DenseMap<SourceLocation, SmallVector<size_t, 1>> Claimed;
  /// How often each function is named, other than to call it or hand it over.
  llvm::MapVector<const ValueDecl *, int> Unfollowed;
};

} // namespace clang::embedded_align

#endif
