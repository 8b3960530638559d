// How much speaks against an address that is not proven aligned.
//
// On real code, findings that rest on one kind of thing are nearly all right or
// nearly all wrong. So a fault is `possible` only if it has a witness, and is
// `assumed` otherwise. These rules never call an address aligned.

#ifndef EMBEDDED_ALIGN_CHECKS_POLICY_EVIDENCE_H
#define EMBEDDED_ALIGN_CHECKS_POLICY_EVIDENCE_H

#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/outside/Facts.h"

namespace clang::embedded_align {

/// What is asked of an address.
struct Demand {
  /// The expression that has the address.
  Site At;
  /// The type that the address is used as; null if it is only handed over.
  QualType Type;
  /// An address that is known to lack this alignment is a fault on any core.
  llvm::Align Required;
  /// One that is not known to have this alignment is a fault on this core.
  llvm::Align Needed;
  /// The address is used as an array of Type.
  bool IsWalked = false;
  /// An earlier conversion or promise has the finding for what it claimed.
  bool DefersToClaims = false;
  /// LocalAddresses is asked, and not AddressAnalysis.
  bool IsLocal = false;
  /// Set if the demand is that of other code, which the address is handed to.
  const Claim *Elsewhere = nullptr;
  /// An access through the address is seen, and not just its escape.
  bool IsAccessed = true;

  Usage usage() const;
  AddressAnalysis &analysis(Model &M) const {
    return IsLocal ? M.get<LocalAddresses>() : M.get<AddressAnalysis>();
  }
};

/// The level of the finding that \p A deserves, or nothing if it will do.
std::optional<Certainty> levelOf(const Address &A, const Demand &Asked,
                                 Model &M);

/// Whether the witness against \p A is outweighed by a test of \p Other, which
/// reaches the same access.
bool isKeptBesideTested(const Address &A, const Address &Other);

/// Whether \p A is a number that travels as a pointer: a marker such as
/// `(T *)-1`, a small value with a tag, or a pointer with flags in its low
/// bits. Registers are never such a thing.
bool isNoAddress(const Address &A, const Demand &Asked);

/// Whether the conversion of the local address \p A says that its suppliers
/// must align it. It does not if a tag gives it its type, or if it steps back
/// to a header, which only an allocator's own blocks have.
bool bindsSuppliers(const Address &A, const Demand &Asked, Model &M);

/// Whether \p From is a symbol whose address the linker script chooses.
bool isLinkerSymbol(const Origin &From);

} // namespace clang::embedded_align

#endif
