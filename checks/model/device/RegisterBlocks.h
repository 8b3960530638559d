// Where the program has its registers. Outside Cortex-M nothing fixes that, and
// a peripheral's own RAM is often reached through a plain pointer, a few
// hundred bytes from the registers that control it.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_REGISTERBLOCKS_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_DEVICE_REGISTERBLOCKS_H

#include "checks/model/Model.h"
#include "checks/model/outside/Facts.h"
#include <map>

namespace clang::embedded_align {

/// The constant addresses that are accessed as volatile, each with one place
/// that does so. It holds no AST, so it can outlive the unit.
using RegisterAddresses = std::map<uint64_t, Remark>;

/// Those that the unit's own functions spell out.
RegisterAddresses findRegisterAddresses(Model &M);

class RegisterBlocks {
public:
  /// Peripherals are seldom closer together than this.
  static constexpr uint64_t BlockBytes = 0x1000;

  explicit RegisterBlocks(Model &M) : Addresses(findRegisterAddresses(M)) {}

  /// A register in the block of \p Address, or null.
  const RegisterAddresses::value_type *beside(uint64_t Address) const;

private:
  RegisterAddresses Addresses;
};

} // namespace clang::embedded_align

#endif
