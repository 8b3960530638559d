// Answers "what is this address really?" for every check. No answer depends on
// what has been asked before.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESSANALYSIS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESSANALYSIS_H

#include "checks/model/Code.h"
#include "checks/model/address/Address.h"
#include "checks/model/address/Trace.h"
#include "llvm/IR/ConstantRange.h"

namespace clang::embedded_align {

class AddressAnalysis {
public:
  explicit AddressAnalysis(Model &M, bool IsLocal = false);
  ~AddressAnalysis();

  /// Picks out the addresses that the asker would act on.
  using Interest = llvm::function_ref<bool(const Address &)>;

  /// The addresses of an lvalue, or the values of a pointer or an integer,
  /// over every path and caller that reaches \p S. The address of a bit-field
  /// is that of the byte which holds its first bit.
  ///
  /// An address that \p Matters is followed back path by path, which drops it
  /// if the conditions on its way cannot hold together. By default, that is
  /// done to tell constants apart.
  ///
  /// This builds the owner's CFG and may visit other functions, so rule out
  /// what the types alone can before asking.
  AddressSet of(Site S, Interest Matters = nullptr);

  /// The same for \p S converted to `void *`, which makes an integer an
  /// address.
  AddressSet asPointer(Site S, Interest Matters = nullptr);

  /// The same for the value that the assignment or increment \p S stores.
  AddressSet storedBy(Site S, Interest Matters);

  /// The alignment that the tests of its own function have shown the argument
  /// for \p Parameter to have by the time that \p At runs; or, if that is
  /// null, by the time that the function returns. Nothing if it never does.
  llvm::MaybeAlign testedAlignment(const ParmVarDecl &Parameter,
                                   const Expr *At);

  /// The values of the argument for the integer \p Parameter with which \p At
  /// runs. Nothing if it may run with any.
  std::optional<llvm::ConstantRange> rangeAt(const ParmVarDecl &Parameter,
                                             const Expr &At);

  /// What can be told of \p S without following any path.
  Trace trace(Site S);

  /// Whether the code that the unit uses takes the address of \p Named.
  bool escapes(const ValueDecl &Named);
  /// How many places in that code store to the field or global \p Named.
  size_t countStores(const ValueDecl &Named);

  /// False if no address in \p Owner can come from a constant. This is far
  /// cheaper than asking for one.
  bool canBeConstant(const Decl &Owner);

  /// Prints the graph of \p Owner, and the addresses that it dereferences.
  void dump(const Decl &Owner, raw_ostream &Out);

private:
  struct Parts;
  std::unique_ptr<Parts> P;
};

/// The same, but a pointer that its function is given, or reads from a field or
/// a global, is an origin. The whole program joins those up.
struct LocalAddresses : AddressAnalysis {
  explicit LocalAddresses(Model &M) : AddressAnalysis(M, /*IsLocal=*/true) {}
};

} // namespace clang::embedded_align

#endif
