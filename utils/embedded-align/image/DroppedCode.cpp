#include "utils/embedded-align/image/DroppedCode.h"
#include "utils/embedded-align/link/Reach.h"

namespace clang::embedded_align::tool {

DroppedCode::DroppedCode(const Firmware &Linked, ArrayRef<Shard> Shards) {
  // A static vector table would seem to be gone, and its handlers with it.
  if (!Linked.Elf->hasLocalSymbols() && Linked.Debug->functions().empty())
    return;
  Dropped = findUnreached(Shards, [&](const Shard &Own, const Symbol &S) {
    return !Linked.Elf->named(Own.Words[S.Name]).empty() ||
           !Linked.Debug->rowsOf(Own.Words[S.File], S.FirstLine, S.LastLine)
                .empty();
  });
  for (const Shard &Own : Shards)
    for (const Symbol &S : Own.Symbols)
      if (S.IsDefined)
        ByFile[Own.Words[S.File]].push_back(
            {S.FirstLine, S.LastLine, Dropped.contains(S.Of)});
}

bool DroppedCode::contains(StringRef Path, unsigned Line) const {
  auto File = ByFile.find(Path);
  if (File == ByFile.end())
    return false;
  auto Around = llvm::make_filter_range(File->second, [&](const Lines &L) {
    return L.First <= Line && Line <= L.Last;
  });
  return !Around.empty() &&
         llvm::all_of(Around, std::mem_fn(&Lines::IsDropped));
}

void DroppedCode::removeFrom(Shard &Own) const {
  llvm::erase_if(Own.Claims, [&](const std::pair<Source, Claim> &Next) {
    return Dropped.contains(Next.second.Home);
  });
  llvm::erase_if(Own.Supplies, [&](const Supply &S) {
    return contains(Own.Words[S.File], S.Line);
  });
}

} // namespace clang::embedded_align::tool
