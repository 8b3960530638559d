#include "checks/svd/Svd.h"

namespace clang::embedded_align {

constexpr uint64_t WidestRegister = 8;

SmallVector<const SvdRegister *, 2> Svd::overlapping(uint64_t Address,
                                                     uint64_t Bytes) const {
  SmallVector<const SvdRegister *, 2> Found;
  auto Next = llvm::partition_point(Registers, [&](const SvdRegister &R) {
    return R.Address < Address && Address - R.Address >= WidestRegister;
  });
  // By differences, since a sum wraps at the top of the address space.
  for (; Next != Registers.end() && Next->Address < Address; ++Next)
    if (Address - Next->Address < Next->Traits->Bytes)
      Found.push_back(&*Next);
  for (; Next != Registers.end() && Next->Address - Address < Bytes; ++Next)
    Found.push_back(&*Next);
  return Found;
}

} // namespace clang::embedded_align
