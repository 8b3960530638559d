// Any bytes are refused, or give shards that survive the cache. Any shards that
// a file could have can be linked, however their entities refer to each other.

#include "utils/embedded-align/link/Store.h"

using namespace clang::embedded_align;
using namespace clang::embedded_align::tool;

/// Keeps each number to 14 bits. Keys then often meet, as hashes never would.
static std::string withSmallNumbers(std::string Bytes) {
  for (size_t I = 1; I < Bytes.size(); ++I)
    if (Bytes[I - 1] & 0x80)
      Bytes[I] &= 0x7F;
  return Bytes;
}

static void makeValid(Source &From) {
  From.Is = Source::Kind(From.Is % (Source::Other + 1));
  From.Declared %= 16;
  From.Stride %= 33;
  From.One &= ~From.Zero;
}

static void makeValid(std::vector<ArgumentRange> &Ranges) {
  for (ArgumentRange &Only : Ranges)
    Only.Width = Only.Width % 64 + 1;
}

/// Gives \p Own what its writer sees to, and the checksum then keeps.
static void makeValid(Shard &Own) {
  Own.Words.emplace_back("word");
  for (Definition &D : Own.Definitions) {
    D.Of = baseOf(D.Of);
    D.File %= Own.Words.size();
  }
  for (Symbol &S : Own.Symbols) {
    S.Name %= Own.Words.size();
    S.File %= Own.Words.size();
  }
  for (Supply &S : Own.Supplies) {
    S.Name %= Own.Words.size();
    S.File %= Own.Words.size();
    makeValid(S.From);
    makeValid(S.Only);
  }
  for (auto &[From, What] : Own.Claims) {
    makeValid(From);
    What.Required %= 16;
    What.Needed %= 16;
    makeValid(What.Only);
  }
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  if (Shard Read, Again; fromBytes({Data, Size}, Read))
    assert(fromBytes(toBytes(Read), Again) && toBytes(Again) == toBytes(Read));

  const std::string Paths[] = {"/a/main.c", "/a/lib.c", "/b/main.c"};
  std::string Bytes = withSmallNumbers({Data, Size});
  ByteReader Reader(Bytes);
  auto Seen = Extent(Reader.next<unsigned>() % 3);
  std::vector<Shard> Shards(std::size(Paths));
  for (Shard &Own : Shards) {
    Reader.read(Own);
    makeValid(Own);
  }
  LinkedProgram Linked(std::move(Shards), Paths, Seen);
  for (unsigned Unit = 0; Unit < std::size(Paths); ++Unit)
    if (auto Facts = Linked.factsFor(Unit, /*HasFindings=*/true))
      assert(Facts->digest() != 0);
  StoredProgram Stored;
  Stored.Units.resize(std::size(Paths));
  addFacts(Linked, Stored);
  return 0;
}
