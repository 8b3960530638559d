#include "checks/model/device/Svd.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <mutex>

namespace fs = llvm::sys::fs;

namespace clang::embedded_align {

constexpr uint64_t MaxFileMiB = 128;
constexpr uint64_t WidestRegister = 8;

Svd::Svd(std::vector<SvdRegister> All, llvm::AddressRanges Blocks)
    : Registers(std::move(All)), Blocks(std::move(Blocks)) {
  llvm::sort(Registers, [](const SvdRegister &A, const SvdRegister &B) {
    return std::tie(A.Address, A.Name) < std::tie(B.Address, B.Name);
  });
  for (auto [Index, Register] : llvm::enumerate(Registers))
    Peripherals[Register.peripheral()].push_back(Index);
}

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

SmallVector<const SvdRegister *, 2> Svd::named(StringRef Peripheral,
                                               StringRef Name) const {
  SmallVector<const SvdRegister *, 2> Found;
  if (auto Own = Peripherals.find(Peripheral); Own != Peripherals.end())
    for (unsigned Index : Own->second)
      if (Registers[Index].ownName().equals_insensitive(Name))
        Found.push_back(&Registers[Index]);
  return Found;
}

static Expected<Svd> readFile(StringRef Path, const fs::file_status &Status) {
  if (!fs::is_regular_file(Status))
    return llvm::createStringError("it is not a regular file");
  if (Status.getSize() > MaxFileMiB << 20)
    return llvm::createStringError("it is larger than the limit of " +
                                   Twine(MaxFileMiB) + " MiB");
  // Not mapped, since an editor may be rewriting it.
  auto Text = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
  if (!Text)
    return llvm::errorCodeToError(Text.getError());
  return Svd::parse((*Text)->getBuffer());
}

Expected<std::shared_ptr<const Svd>> Svd::load(StringRef Path) {
  using Version = std::tuple<fs::UniqueID, llvm::sys::TimePoint<>, uint64_t>;
  // Hosts give a check nothing that outlives a translation unit, so the cache
  // has to be the process's.
  static std::mutex Mutex;
  static llvm::StringMap<std::pair<Version, std::shared_ptr<const Svd>>> Cache;

  fs::file_status Status;
  if (std::error_code Failure = fs::status(Path, Status))
    return llvm::errorCodeToError(Failure);
  Version Current{Status.getUniqueID(), Status.getLastModificationTime(),
                  Status.getSize()};

  std::lock_guard<std::mutex> Lock(Mutex);
  auto &[Cached, Device] = Cache[Path];
  if (!Device || Cached != Current) {
    Expected<Svd> Parsed = readFile(Path, Status);
    if (!Parsed)
      return Parsed.takeError();
    Device = std::make_shared<const Svd>(std::move(*Parsed));
    Cached = Current;
  }
  return Device;
}

} // namespace clang::embedded_align
