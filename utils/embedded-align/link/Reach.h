// Which functions and variables a program can come to use.

#ifndef EMBEDDED_ALIGN_UTILS_LINK_REACH_H
#define EMBEDDED_ALIGN_UTILS_LINK_REACH_H

#include "checks/model/program/Shard.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align::tool {

/// The definitions that no chain of names leads to from a root.
llvm::DenseSet<Key>
findUnreached(ArrayRef<Shard> Shards,
              llvm::function_ref<bool(const Shard &, const Symbol &)> IsRoot);

/// The functions that a program with a `main` has no use for, as far as its
/// sources show. Without one it is a library, and may be asked for any. So it
/// is if `main` names nothing, and is there only to make the code link.
llvm::DenseSet<Key> findUnused(ArrayRef<Shard> Shards);

} // namespace clang::embedded_align::tool

#endif
