#include "checks/model/device/SvdFile.h"
#include "checks/model/device/SvdImage.h"
#include "checks/model/device/SvdParser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <mutex>

namespace fs = llvm::sys::fs;

namespace clang::embedded_align {
namespace {

constexpr uint64_t MaxFileMiB = 128;

/// Names the image of a text after the text itself: archives and package
/// managers give different files one time stamp.
class ImageName {
public:
  static constexpr size_t ChunkBytes = 64 << 10;

  void add(StringRef Text) {
    for (; !Text.empty(); Text = Text.substr(ChunkBytes))
      Hashes += llvm::utohexstr(llvm::xxh3_64bits(Text.take_front(ChunkBytes)));
  }

  /// llvm::pruneCache removes only files with this prefix.
  std::string in(StringRef Folder) const {
    return (Folder + "/llvmcache-" + llvm::utohexstr(llvm::xxh3_64bits(Hashes)))
        .str();
  }

private:
  /// The build hashes the reader's source, so that no image outlives it.
  std::string Hashes = EMBEDDED_ALIGN_SVD_READER_HASH;
};

} // namespace

/// Reads through one small buffer, since fresh memory for the whole file would
/// cost more than hashing it.
static Expected<ImageName> imageNameOf(StringRef Path) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  ImageName Name;
  std::vector<char> Chunk(ImageName::ChunkBytes);
  Expected<size_t> Bytes = fs::readNativeFile(*File, Chunk);
  for (; Bytes && *Bytes; Bytes = fs::readNativeFile(*File, Chunk))
    Name.add({Chunk.data(), *Bytes});
  std::ignore = fs::closeFile(*File);
  if (!Bytes)
    return Bytes.takeError();
  return Name;
}

static std::optional<Svd> findImage(StringRef Path, StringRef Folder) {
  std::optional<ImageName> Name = expectedToStdOptional(imageNameOf(Path));
  if (!Name)
    return std::nullopt;
  auto Image = llvm::MemoryBuffer::getFile(Name->in(Folder));
  return Image ? decodeSvd((*Image)->getBuffer()) : std::nullopt;
}

static void keepImage(const Svd &Device, StringRef Text, StringRef Folder) {
  if (fs::create_directories(Folder))
    return;
  llvm::CachePruningPolicy Policy;
  // A share of the free space would need the disk to say what that is.
  Policy.MaxSizePercentageOfAvailableSpace = 0;
  llvm::pruneCache(Folder, Policy);

  ImageName Name;
  Name.add(Text);
  // By way of another name, so that other compiles see all of it or none.
  int Descriptor;
  SmallString<256> Temporary;
  if (fs::createUniqueFile(Name.in(Folder) + ".%%%%%%", Descriptor, Temporary))
    return;
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  Out << encodeSvd(Device);
  Out.close();
  if (Out.has_error() || fs::rename(Temporary, Name.in(Folder)))
    std::ignore = fs::remove(Temporary);
  Out.clear_error();
}

static Expected<Svd> readDevice(StringRef Path, const fs::file_status &Status,
                                StringRef CacheFolder) {
  if (!fs::is_regular_file(Status))
    return llvm::createStringError("it is not a regular file");
  if (Status.getSize() > MaxFileMiB << 20)
    return llvm::createStringError("it is larger than the limit of " +
                                   Twine(MaxFileMiB) + " MiB");
  if (!CacheFolder.empty())
    if (std::optional<Svd> Known = findImage(Path, CacheFolder))
      return std::move(*Known);

  // Not mapped, since an editor may be rewriting it.
  auto Text = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
  if (!Text)
    return llvm::errorCodeToError(Text.getError());
  Expected<Svd> Device = parseSvd((*Text)->getBuffer());
  if (Device && !CacheFolder.empty())
    keepImage(*Device, (*Text)->getBuffer(), CacheFolder);
  return Device;
}

Expected<std::shared_ptr<const Svd>> loadSvd(StringRef Path,
                                             StringRef CacheFolder) {
  using Version = std::tuple<fs::UniqueID, llvm::sys::TimePoint<>, uint64_t>;
  // Hosts give a check nothing that outlives a translation unit, so the table
  // has to be the process's.
  static std::mutex Mutex;
  static llvm::StringMap<std::pair<Version, std::shared_ptr<const Svd>>> Loaded;

  fs::file_status Status;
  if (std::error_code Failure = fs::status(Path, Status))
    return llvm::errorCodeToError(Failure);
  Version Current{Status.getUniqueID(), Status.getLastModificationTime(),
                  Status.getSize()};

  std::lock_guard<std::mutex> Lock(Mutex);
  auto &[Known, Device] = Loaded[Path];
  if (!Device || Known != Current) {
    Expected<Svd> Read = readDevice(Path, Status, CacheFolder);
    if (!Read)
      return Read.takeError();
    Device = std::make_shared<const Svd>(std::move(*Read));
    Known = Current;
  }
  return Device;
}

} // namespace clang::embedded_align
