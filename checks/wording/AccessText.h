// The phrases that the checks of register accesses share.

#ifndef EMBEDDED_ALIGN_CHECKS_WORDING_ACCESSTEXT_H
#define EMBEDDED_ALIGN_CHECKS_WORDING_ACCESSTEXT_H

#include "checks/finding/Finding.h"
#include "checks/model/device/rules/Fault.h"

namespace clang::embedded_align {

/// "read of", "write to" or "update of".
StringRef actionText(Access::Kind Does);

/// "'baud'", "bit-field 'run'" or "'volatile uint8_t'".
std::string objectText(const PlacedAccess &A);

/// "0x40002000".
std::string hexText(uint64_t Value);

/// "a byte" or "3 bytes".
std::string countText(uint64_t Count, StringRef Noun);

/// "A", "A and B" or "A, B and C".
std::string listText(ArrayRef<std::string> Items);

/// "the register table lists SUBJECT for STM32 (source: ...)".
std::string listedText(StringRef Subject, const TableRow &Row);

/// "the 32-bit register 'UART0.UARTDR'", or "its 32-bit register".
std::string registerText(const Register &Reached);

/// What has to come first in advice to access the whole register of \p A, if
/// that would reach past the object. Otherwise empty.
std::string growthText(const PlacedAccess &A);

/// To access the whole register of the bit-field \p A, as of its neighbours.
Remedy wholeRegisterRemedy(const PlacedAccess &A);

/// "is narrower than its 32-bit register", for a fault of width.
std::string mismatchText(const PlacedAccess &A, const Fault &What);

/// "is 4 byte stores on cortex-m0 with Clang; with GCC it is 4 byte loads and 4
/// byte stores". Bytes that are touched outside \p Own are counted. With
/// \p SaysSplit, several pieces are "split into".
std::string loweringText(const Lowerings &Shown, const Core &On, Piece Own,
                         bool SaysSplit = false);

} // namespace clang::embedded_align

#endif
