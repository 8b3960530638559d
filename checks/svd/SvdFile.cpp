#include "checks/svd/SvdFile.h"
#include "checks/svd/SvdImage.h"
#include "checks/svd/SvdParser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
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

  StringRef key() const { return Hashes; }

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

static std::optional<Svd> findImage(StringRef Path, const CacheFolder &Cache) {
  std::optional<ImageName> Name = expectedToStdOptional(imageNameOf(Path));
  std::optional<std::string> Image =
      Name ? Cache.load(Name->key()) : std::nullopt;
  return Image ? decodeSvd(*Image) : std::nullopt;
}

static void keepImage(const Svd &Device, StringRef Text,
                      const CacheFolder &Cache) {
  ImageName Name;
  Name.add(Text);
  Cache.store(Name.key(), encodeSvd(Device));
  Cache.prune();
}

static Expected<Svd> readDevice(StringRef Path, const fs::file_status &Status,
                                const CacheFolder &Cache) {
  if (!fs::is_regular_file(Status))
    return llvm::createStringError("it is not a regular file");
  if (Status.getSize() > MaxFileMiB << 20)
    return llvm::createStringError("it is larger than the limit of " +
                                   Twine(MaxFileMiB) + " MiB");
  if (Cache.isOn())
    if (std::optional<Svd> Known = findImage(Path, Cache))
      return std::move(*Known);

  // Not mapped, since an editor may be rewriting it.
  auto Text = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
  if (!Text)
    return llvm::errorCodeToError(Text.getError());
  Expected<Svd> Device = parseSvd((*Text)->getBuffer());
  if (Device && Cache.isOn())
    keepImage(*Device, (*Text)->getBuffer(), Cache);
  return Device;
}

Expected<std::shared_ptr<const Svd>> loadSvd(StringRef Path,
                                             const CacheFolder &Cache) {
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
    Expected<Svd> Read = readDevice(Path, Status, Cache);
    if (!Read)
      return Read.takeError();
    Device = std::make_shared<const Svd>(std::move(*Read));
    Known = Current;
  }
  return Device;
}

} // namespace clang::embedded_align
