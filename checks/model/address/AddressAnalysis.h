// Answers "what is this address really?" for every check.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESSANALYSIS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_ADDRESSANALYSIS_H

#include "checks/model/Code.h"
#include "checks/model/address/Address.h"

namespace clang::embedded_align {

class AddressAnalysis {
public:
  explicit AddressAnalysis(Model &M);
  ~AddressAnalysis();

  /// The addresses of an lvalue, or the values of a pointer or an integer,
  /// over every path and caller that reaches \p S. The address of a bit-field
  /// is that of the byte which holds its first bit.
  ///
  /// This builds the owner's CFG and may visit other functions, so rule out
  /// what the types alone can before asking.
  AddressSet of(Site S);

  /// The same for \p S converted to `void *`, which makes an integer an
  /// address.
  AddressSet asPointer(Site S);

  /// False if no address in \p Owner can come from a constant. This is far
  /// cheaper than asking for one.
  bool canBeConstant(const Decl &Owner);

private:
  struct Parts;
  std::unique_ptr<Parts> P;
};

} // namespace clang::embedded_align

#endif
