#include "checks/registry/Catalogue.h"
#include "checks/AccessWidthCheck.h"
#include "checks/AtomicCheck.h"
#include "checks/BitfieldWriteCheck.h"
#include "checks/HardwareBufferCheck.h"
#include "checks/MmioCopyCheck.h"
#include "checks/PackedMemberAddressCheck.h"
#include "checks/PackedVolatileCheck.h"
#include "checks/PointerCastCheck.h"
#include "checks/RegisterLayoutCheck.h"
#include "checks/RegisterSideEffectCheck.h"
#include "checks/RequiredAlignmentCheck.h"

namespace clang::embedded_align {

template <typename Check>
static std::unique_ptr<tidy::ClangTidyCheck>
create(StringRef Name, const std::shared_ptr<Session> &Shared) {
  return std::make_unique<Check>(Name, Shared);
}

static constexpr CatalogueEntry Entries[] = {
    {{"embedded-align-access-width",
      "An access to device memory at the wrong width.",
      "The bus may refuse the access, copy it to every lane, or let the value "
      "tear.",
      "Access the register at its own width and alignment."},
     create<AccessWidthCheck>},
    {{"embedded-align-atomic",
      "An atomic operation on an under-aligned object.",
      "It can fault, or become a library call that is not lock-free.",
      "Align the object to its size."},
     create<AtomicCheck>},
    {{"embedded-align-bitfield-write",
      "A bit-field write that is not as wide as its register.",
      "The compiler picks the width, and the device may ignore or misread that "
      "access.",
      "Read, change and write the whole register."},
     create<BitfieldWriteCheck>},
    {{"embedded-align-hardware-buffer",
      "A vector table, DMA or cached buffer that is not aligned enough.",
      "The hardware may ignore the low bits of its address, or cache "
      "maintenance may reach its neighbours.",
      "Declare the buffer's alignment."},
     create<HardwareBufferCheck>},
    {{"embedded-align-mmio-copy",
      "A memcpy, struct copy or plain loop on device memory.",
      "The compiler or the C library may use any width, order and alignment.",
      "Copy in a loop through a volatile pointer."},
     create<MmioCopyCheck>},
    {{"embedded-align-packed-member-address",
      "A packed member that is used through a plain pointer or reference.",
      "Code that receives it assumes the alignment of its type, and can fault.",
      "Align the member, or work on a copy of it."},
     create<PackedMemberAddressCheck>},
    {{"embedded-align-packed-volatile",
      "A volatile access to a member that packing misaligns.",
      "The compiler may split it into narrower accesses, each of which the "
      "device sees.",
      "Remove the packing, or declare the struct's alignment."},
     create<PackedVolatileCheck>},
    {{"embedded-align-pointer-cast",
      "A pointer whose type needs more alignment than its address has.",
      "An access through it can fault or reach the wrong bytes.",
      "Align the storage, or copy the bytes with memcpy."},
     create<PointerCastCheck>},
    {{"embedded-align-register-layout",
      "A register struct that the compiler pads, or that differs from the SVD "
      "file.",
      "An access to a member then reaches another address than was meant.",
      "Spell out each gap as a reserved member."},
     create<RegisterLayoutCheck>},
    {{"embedded-align-register-side-effect",
      "A read-modify-write that clears flags or drains a FIFO.",
      "It can clear flags that were not meant, or use a value that cannot be "
      "read.",
      "Write only the bits that are meant, without reading first."},
     create<RegisterSideEffectCheck>},
    {{"embedded-align-required-alignment",
      "A buffer that is less aligned than a callee or a promise requires.",
      "The code that receives it asserts its alignment, refuses it, or relies "
      "on a promise.",
      "Declare the buffer's alignment."},
     create<RequiredAlignmentCheck>},
};

ArrayRef<CatalogueEntry> catalogue() { return Entries; }

} // namespace clang::embedded_align
