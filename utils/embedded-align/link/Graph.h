// The shards of a program, joined by their entities.

#ifndef EMBEDDED_ALIGN_UTILS_LINK_GRAPH_H
#define EMBEDDED_ALIGN_UTILS_LINK_GRAPH_H

#include "checks/model/program/Shard.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include <deque>

namespace clang::embedded_align::tool {

/// The key of the function, variable or field that \p K is a slot of.
inline Key baseOf(Key K) { return withSlot(K, Entity::Itself); }

/// How much of the program the shards are.
enum class Extent {
  /// Some source was not analysed, and may supply anything.
  Damaged,
  /// Code that is not seen may use all that the files export.
  Library,
  Whole,
  /// The same, and an image has shown which of the code is used.
  Linked,
};

class ProgramGraph {
public:
  /// \p Paths are those of the shards' source files.
  ProgramGraph(std::vector<Shard> Shards, ArrayRef<std::string> Paths,
               Extent Seen);

  /// A supply, and the unit that has it.
  struct Edge {
    const Supply *What;
    unsigned Unit;
    /// It stands for a call through a pointer, and is no expression. Unit is
    /// then where the function's address is taken.
    bool IsIndirect = false;
    /// That address has passed through another unit.
    bool IsForeign = false;
  };

  struct Vertex {
    SmallVector<Edge, 1> Supplies;
    /// The supplies that read it.
    SmallVector<Edge, 0> Readers;
    /// It has suppliers besides.
    bool IsOpen = false;
  };

  const Extent Seen;
  std::vector<Shard> Shards;
  /// Keys are in the order in which the shards have them.
  llvm::MapVector<Key, Vertex> Vertices;
  /// The units that define each function and variable.
  llvm::DenseMap<Key, SmallVector<std::pair<unsigned, const Definition *>, 1>>
      Definitions;
  /// Where several programs define one name, the key that each unit's own
  /// stands for. Both have the slot `Itself`.
  std::vector<llvm::SmallDenseMap<Key, Key, 1>> Renamed;

  /// The functions that nothing leads to, by both of those keys.
  llvm::DenseSet<Key> Unused;

  /// The key in the program of what \p Unit calls \p Own.
  Key keyIn(unsigned Unit, Key Own) const;

  /// Whether \p E hands an argument to one of several functions that a pointer
  /// can hold. Which call reaches which function is then not known.
  bool isOneOfSeveral(const Edge &E) const {
    return E.IsIndirect && slotOf(E.What->To) < Entity::Itself &&
           Polymorphic.contains(withSlot(E.What->From.Of, Entity::Contents));
  }

  /// Says what \p E does, at its place.
  Remark remarkOn(const Edge &E) const;

private:
  // In GraphPrograms.cpp.
  void separatePrograms(ArrayRef<std::string> Paths);
  void rename(unsigned Unit);
  // In GraphCalls.cpp.
  void resolveCalls();

  void add(Edge E);
  void open();

  std::deque<Supply> Indirect;
  /// The pointers that can hold more than one function.
  llvm::DenseSet<Key> Polymorphic;
  /// The functions that code which is not seen may call.
  llvm::DenseSet<Key> Escaped;
  /// The slots of each function or function pointer that are supplied or read.
  llvm::DenseMap<Key, SmallVector<uint8_t, 4>> Slots;
};

} // namespace clang::embedded_align::tool

#endif
