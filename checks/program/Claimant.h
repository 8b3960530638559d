// Words what one check needs of the addresses that other code supplies to one
// function, for the file's shard.

#ifndef EMBEDDED_ALIGN_CHECKS_PROGRAM_CLAIMANT_H
#define EMBEDDED_ALIGN_CHECKS_PROGRAM_CLAIMANT_H

#include "checks/finding/Finding.h"
#include "checks/policy/Evidence.h"

namespace clang::embedded_align {

class Claimant {
public:
  Claimant(StringRef Check, const Decl &Owner, Model &M)
      : Check(Check), Owner(Owner), M(M) {}

  Claim draft(const Demand &Asked, std::string Subject, std::string Outcome);

  /// Claims \p What of the local address \p A, for the use that \p Last marks.
  /// It matters only if one of \p Accesses runs.
  void ofAddress(const Address &A, Claim What, const Note &Last,
                 ArrayRef<Site> Accesses);

  void ofParameter(const ParmVarDecl &Parameter, Claim What);

  /// Holds the definition of \p Variable to this file's `extern`.
  void ofDeclaration(const VarDecl &Variable);

private:
  StringRef Check;
  const Decl &Owner;
  Model &M;
  llvm::SmallPtrSet<const Decl *, 4> Declared;
};

} // namespace clang::embedded_align

#endif
