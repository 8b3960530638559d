// Joins the graphs of separate functions: parameters to arguments, calls to
// results, and loads to stores. A function is translated when first needed.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_LINKER_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_LINKER_H

#include "checks/model/address/FileIndex.h"
#include "checks/model/address/Flow.h"
#include <map>

namespace clang::embedded_align {

class Linker {
public:
  Linker(ValueGraph &Graph, Code &Bodies) : Graph(Graph), Bodies(Bodies) {}

  /// The value at \p S, once for each chain of calls that leads to it, so that
  /// the arguments of one call stay together. Past a limit on those chains, a
  /// parameter stands for the arguments of all calls.
  SmallVector<Guarded, 2> valuesAt(Site S);

  /// The values that a Merge, a Parameter or a Load can have.
  ArrayRef<Guarded> inputsOf(const Node &N);

  /// The callee's summary, applied to \p Call.
  Node *resultOf(const Node &Call);

  /// The index of all that can bear on \p Owner.
  const FileIndex &indexFor(const Decl *Owner);

private:
  Flow &flowOf(const Decl &Owner);

  bool fixesAny(ArrayRef<Site> Calls, unsigned Parameters);
  ArrayRef<Guarded> argumentsAt(Site Call);
  void splitByCaller(Guarded Value, const Decl &Owner, unsigned Depth,
                     size_t Share, SmallVectorImpl<Guarded> &Out);
  SmallVector<Guarded> argumentsOf(const Node &Parameter);
  SmallVector<Guarded> storesTo(const Node &Load);
  Node *contentsOf(Cell Loaded, const Node &Load);
  Node *apply(const Node &Call);

  ValueGraph &Graph;
  Code &Bodies;
  /// Code that the unit does not use has no bearing on the code that it does,
  /// and in vendors' headers there is far more of it.
  std::optional<FileIndex> Used, All;
  llvm::DenseMap<const Decl *, std::unique_ptr<Flow>> Flows;
  llvm::DenseMap<const Node *, ArrayRef<Guarded>> Inputs;
  llvm::DenseMap<const Node *, Node *> Results;
  std::map<std::tuple<const FileIndex *, const Decl *, const Decl *,
                      std::optional<int64_t>>,
           Node *>
      Cells;
  /// The fuel left to each call in the source, for all the calls within it.
  std::vector<unsigned> Accounts;
};

} // namespace clang::embedded_align

#endif
