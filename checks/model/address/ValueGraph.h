// How a function's pointers and integers are computed from one another, in
// gated static single assignment form. An lvalue is represented by its address.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_VALUEGRAPH_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_VALUEGRAPH_H

#include "checks/model/Model.h"
#include "checks/model/Types.h"
#include "checks/model/address/Address.h"
#include "checks/model/address/Arithmetic.h"
#include "llvm/Support/Allocator.h"

namespace clang::embedded_align {

struct Holdings;
struct Node;

/// One link in the list of conditions that hold at a point, newest first.
struct Guard {
  Node *Condition;
  bool Holds;
  const Guard *Previous;
  unsigned Depth;
};

/// A value, and what holds where it is used.
struct Guarded {
  Node *Value = nullptr;
  const Guard *When = nullptr;
};

/// The guards that all of \p Paths have.
const Guard *commonGuards(ArrayRef<Guarded> Paths);

struct Node {
  enum Kind : uint8_t {
    Constant,
    /// A value that comes from outside the graph; see From.
    Source,
    /// The one of Inputs whose path was taken.
    Merge,
    /// Any of Inputs, as it was at some earlier time: the head of a loop, or
    /// all that is stored to a cell.
    Union,
    /// Decl, or `this` in the function Decl.
    Parameter,
    /// What the lvalue E holds, when its function does not show that. If it has
    /// a Selector, it is in some row of the constant table Decl.
    Load,
    /// A result of calling Decl. Inputs are as in Flow::Arguments.
    Call,
    Binary,
    /// Left in another type.
    Convert,
    /// Left, promised to be a multiple of Promised; by Decl, if there is one.
    Assume,
    /// Right, which is read a second time. It equals Left, unless code that is
    /// not seen has written to memory in between.
    Repeat,
    /// Left, handed on by a step of kind Via.
    Pass,
  };

  /// What a value is made of. This only tells which conditions to look at.
  enum Content : uint8_t {
    Number,
    /// The remainder of a number, or something made from that and constants.
    Remainder,
    /// The same of an address.
    AddressBits,
    WholeAddress,
  };

  Kind Is;
  Content Holds = Number;
  llvm::Align Promised = {};
  Step::Kind Via = Step::Argument;
  BinaryOperatorKind Op = BO_Comma;
  /// The parameters that the value is computed from, a bit for each position.
  uint16_t Parameters = 0;
  /// Of a Parameter among Flow::Arguments, of a Call among Flow::Results, and
  /// of a Load within its row, in bytes.
  unsigned Position = 0;
  /// The nodes of an owner are numbered in the order in which they were made.
  unsigned Serial = 0;
  const Decl *Owner = nullptr;
  Shape Type = {};
  Node *Left = nullptr, *Right = nullptr;
  /// Of a Constant.
  int64_t Value = 0;
  MutableArrayRef<Guarded> Inputs = {};
  /// Nodes with one selector take their inputs from the same path or row.
  const Node *Selector = nullptr;
  const Expr *E = nullptr;
  const ValueDecl *Decl = nullptr;
  const Origin *From = nullptr;
  /// The variable that the address points into, if that is plain to see.
  const VarDecl *Object = nullptr;
  /// A Bloom filter of the unknowns that the value depends on, which rules out
  /// most guards without visiting them.
  uint64_t Unknowns = 0;

  bool is(BinaryOperatorKind Other) const {
    return Is == Binary && Op == Other;
  }
  bool mayTestAlignment() const {
    return Holds == Remainder || Holds == AddressBits;
  }
  /// Whether the node is Left, but for its type.
  bool isCopy() const {
    return Is == Pass || (Is == Convert && Type.canHold(Left->Type));
  }
};

/// \p Value as it was first read, if it is a Repeat.
inline Node *firstRead(Node *Value) {
  return Value->Is == Node::Repeat ? Value->Left : Value;
}

/// An address as a symbol and a constant. Equal ones are the same address.
struct SymbolicAddress {
  /// Null for a constant.
  Node *Base;
  int64_t Offset;
};

/// What is known of \p N without looking at its operands or inputs.
llvm::KnownBits ownBits(const Node &N);

/// The origin of a value that is past one of the analysis's limits.
inline Origin limitAt(const ValueDecl *Decl, const Expr *E) {
  Origin From{Origin::Number, Decl, E};
  From.GaveUp = true;
  return From;
}

/// The origin of what unseen code gives to \p Supplier.
inline Origin suppliedBy(Entity Supplier, const ValueDecl *Decl,
                         const Expr *E = nullptr) {
  Origin From{Origin::Number, Decl, E};
  From.Supplier = Supplier;
  return From;
}

/// Whether \p Holder is where a program keeps a stride or a size of its own. A
/// member of a packed struct is a length off the wire, and so is a byte that
/// has no pointer beside it.
bool keepsSize(const ValueDecl *Holder);

/// Whether the graph has nodes for values of \p Type.
bool isTracked(QualType Type);

/// Owns the nodes, guards and origins of one translation unit.
struct GraphStore {
  explicit GraphStore(Model &) {}

  template <typename T> const T *keep(const T &Value) {
    return new (Arena) T(Value);
  }

  llvm::BumpPtrAllocator Arena;
  /// The origin of integers that are not addresses, and of the Source nodes
  /// among them that are a size which the program keeps.
  const Origin PlainNumber{}, KeptSize{};
  llvm::DenseMap<const VarDecl *, const Origin *> Variables;
};

/// Makes the nodes of one owner. They do not depend on what other owners have
/// been translated, so neither does an answer.
class ValueGraph {
public:
  ValueGraph(Model &M, const Decl *Owner);

  Model &model() const { return M; }

  Shape shapeOf(QualType Type) const;
  Shape addressShape(QualType Pointee) const;
  /// A signed integer as wide as an address.
  Shape offsetShape() const { return {AddressWidth, true}; }

  Node *make(Node Prototype);
  Node *constant(int64_t Value, Shape Type, const Expr *E = nullptr);
  Node *source(const Origin &From, Shape Type);
  /// A value of which only the type is known. \p From says where it is from.
  Node *unknown(Shape Type, Origin From = {});
  Node *unknown(Shape Type, const ValueDecl *Decl, const Expr *E) {
    return unknown(Type, {Origin::Number, Decl, E});
  }
  /// The address of a variable.
  Node *object(const VarDecl &Variable);
  Node *binary(BinaryOperatorKind Op, Node *Left, Node *Right, Shape Type,
               const Expr *E = nullptr, const ValueDecl *Field = nullptr);
  Node *convert(Node *Value, Shape Type, const Expr *E = nullptr);
  Node *assume(Node *Value, llvm::Align Alignment,
               const ValueDecl *By = nullptr);
  Node *repeat(Node *Earlier, Node *Again);
  Node *pass(Node *Value, Step::Kind Via, const Expr *E, const ValueDecl *Decl);
  /// \p Selector is a Merge of the same paths, if there is one already.
  Node *merge(ArrayRef<Guarded> Inputs, Shape Type,
              const Node *Selector = nullptr);
  Node *anyOf(ArrayRef<Guarded> Inputs, Shape Type);
  MutableArrayRef<Guarded> copy(ArrayRef<Guarded> Inputs);
  const Guard *guard(const Guard *Previous, Node *Condition, bool Holds);

  /// With \p AsFirstRead, each Repeat is taken for what it repeats.
  SymbolicAddress decompose(Node *Value, bool AsFirstRead = false) {
    return decompose(Value, AsFirstRead, 0);
  }
  /// One node for all the addresses that are equal to \p At.
  Node *symbolFor(SymbolicAddress At);

private:
  Node *supplied(Origin From, Shape Type, const Holdings &Told);
  SymbolicAddress decompose(Node *Value, bool AsFirstRead, unsigned Depth);

  Model &M;
  GraphStore &Store;
  const Decl *Owner;
  const uint8_t AddressWidth;
  unsigned NodeCount = 0, UnknownCount = 0;
  llvm::DenseMap<const VarDecl *, Node *> Objects;
  llvm::DenseMap<std::tuple<unsigned, Node *, int64_t, Node *, int64_t>, Node *>
      Symbols;
};

} // namespace clang::embedded_align

#endif
