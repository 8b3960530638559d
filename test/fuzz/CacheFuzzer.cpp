// Any bytes are refused as each kind of thing that the cache holds, or give one
// that can be used. An input is a file of the cache, whose checksum is ignored.

#include "checks/model/program/StoredFacts.h"
#include "checks/svd/SvdImage.h"
#include "utils/embedded-align/cache/Entry.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/Support/Endian.h"

using namespace clang::embedded_align;
using llvm::StringRef;

constexpr size_t ChecksumBytes = 16;
static StringRef Stored;

// These take the place of the product's. The folder has one program, and the
// input stands for it.
std::optional<std::string> CacheFolder::load(StringRef Key) const {
  return Key.contains("folder") ? toBytes(std::vector<StringRef>{"database"})
                                : Stored.str();
}
void CacheFolder::store(StringRef, StringRef) const {}

template <typename Entry> static void readAs() {
  if (std::optional<Entry> Read = Entry::decode(Stored))
    assert(Entry::decode(Read->encode())->encode() == Read->encode());
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  Stored = StringRef(Data, Size).substr(ChecksumBytes);
  readAs<tool::CacheEntry>();
  readAs<tool::RunEntry>();

  if (std::optional<Svd> Device = decodeSvd(Stored)) {
    assert(encodeSvd(*decodeSvd(encodeSvd(*Device))) == encodeSvd(*Device));
    for (const SvdRegister &Register : Device->Registers)
      std::ignore = Device->covers(Register.Address);
  }

  static const std::string Source = tool::canonicalPath("main.c");
  const CacheFolder Cache("");
  areFactsCurrent("database", Cache);
  if (std::shared_ptr<const OutsideFacts> Facts = loadFacts(Source, Cache))
    for (size_t At = 0; At + sizeof(Key) <= Stored.size(); ++At)
      Facts->find(llvm::support::endian::read64le(Stored.data() + At));
  return 0;
}
