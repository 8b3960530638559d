#include "utils/embedded-align/link/Reach.h"
#include "llvm/ADT/StringSet.h"

namespace clang::embedded_align::tool {

llvm::DenseSet<Key>
findUnreached(ArrayRef<Shard> Shards,
              llvm::function_ref<bool(const Shard &, const Symbol &)> IsRoot) {
  llvm::DenseMap<Key, SmallVector<const Symbol *, 1>> Definitions;
  llvm::DenseSet<Key> Unreached;
  SmallVector<Key> Work;
  for (const Shard &Own : Shards)
    for (const Symbol &S : Own.Symbols) {
      if (!S.IsDefined)
        continue;
      Definitions[S.Of].push_back(&S);
      Unreached.insert(S.Of);
      if (S.IsImplicit || IsRoot(Own, S))
        Work.push_back(S.Of);
    }
  while (!Work.empty())
    if (Key Next = Work.pop_back_val(); Unreached.erase(Next))
      for (const Symbol *S : Definitions[Next])
        llvm::append_range(Work, S->Uses);
  return Unreached;
}

llvm::DenseSet<Key> findUnused(ArrayRef<Shard> Shards) {
  bool HasMain = false;
  llvm::StringSet<> Unseen;
  for (const Shard &Own : Shards) {
    Unseen.insert(Own.Unseen.begin(), Own.Unseen.end());
    for (const Symbol &S : Own.Symbols)
      HasMain |= Own.Words[S.Name] == "main" && !S.Uses.empty();
  }
  if (!HasMain)
    return {};
  return findUnreached(Shards, [&](const Shard &Own, const Symbol &S) {
    // Code with errors may name anything, and by names that are not mangled.
    StringRef Name = Own.Words[S.Name];
    return S.MayBeEntry || Unseen.contains(Name) ||
           (!Unseen.empty() && Name.starts_with("_Z"));
  });
}

} // namespace clang::embedded_align::tool
