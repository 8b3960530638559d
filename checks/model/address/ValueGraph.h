// How a unit's pointers and integers are computed from one another, in static
// single assignment form. An lvalue is represented by its address.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_VALUEGRAPH_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_ADDRESS_VALUEGRAPH_H

#include "checks/model/Types.h"
#include "checks/model/address/Address.h"
#include "checks/model/address/Arithmetic.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

namespace clang::embedded_align {

struct Node;

/// One link in the list of what is known to hold at a point, newest first.
struct Guard {
  enum Kind : uint8_t {
    /// The condition holds on every path.
    Branch,
    /// An alignment test that only some paths make, such as the test that a
    /// driver makes in its 16-bit mode alone. It proves nothing, but it quiets
    /// code that runs in the same mode.
    Partial,
    /// No condition: the value leaves its function here.
    Departure,
  };

  Kind Is;
  bool Holds;
  Node *Condition;
  /// The conditions under which a Partial test ran; null to apply it always.
  Node *Mode;
  const Guard *Previous;
  unsigned Depth;
};

/// A value, and what holds where it is used.
struct Guarded {
  Node *Value = nullptr;
  const Guard *When = nullptr;
};

struct Node {
  enum Kind : uint8_t {
    Constant,
    /// A value that comes from outside the graph; see From.
    Source,
    /// One of Inputs.
    Merge,
    /// Decl, or `this` in the function Decl. Its inputs are the arguments.
    Parameter,
    /// What the lvalue E holds, when its function does not show that.
    Load,
    /// A result of calling Decl. Inputs are as in Flow::Arguments.
    Call,
    Binary,
    /// Left in another type.
    Convert,
    /// Left, promised to be a multiple of Value.
    Assume,
    /// Left, unless something that the analysis cannot see has changed it.
    Doubt,
    /// Left, handed on by a step of kind Value.
    Pass,
  };

  /// What a value has to do with alignment.
  enum Role : uint8_t {
    Plain,
    /// The result of a call that is given an address.
    Answer,
    /// The remainder of a number, or something made from that and constants.
    Remainder,
    /// The same of an address.
    LowBits,
    WholeAddress,
  };

  Kind Is;
  Role Plays = Plain;
  /// A Merge that a loop leads back into.
  bool IsCyclic = false;
  /// A Merge after a loop: which of its remainders occur depends on the trip
  /// count, so none is sure.
  bool EndsLoop = false;
  /// The parameters that the value is computed from, a bit for each position.
  uint16_t Parameters = 0;
  /// Which of a Call's results this is; see Flow::Results.
  uint16_t Result = 0;
  BinaryOperatorKind Op = BO_Comma;
  /// Nodes are numbered in the order in which they were made.
  unsigned Number = 0;
  Shape Type = {};
  Node *Left = nullptr, *Right = nullptr;
  int64_t Value = 0;
  MutableArrayRef<Guarded> Inputs = {};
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
    return Plays != Plain && Plays != WholeAddress;
  }
  /// Whether the node has the same bits as Left.
  bool isCopy() const;
};

/// An address as a symbol and a constant. Equal ones are the same address.
struct SymbolicAddress {
  /// Null for a constant.
  Node *Base;
  int64_t Offset;
};

/// What is known of \p N without looking at its operands or inputs.
llvm::KnownBits ownBits(const Node &N);

/// Whether the graph has nodes for values of \p Type.
bool isTracked(QualType Type);

/// Makes and owns the nodes of one translation unit.
class ValueGraph {
public:
  explicit ValueGraph(ASTContext &Context);

  ASTContext &context() const { return Context; }

  Shape shapeOf(QualType Type) const;
  Shape addressShape(QualType Pointee) const;
  /// A signed integer as wide as an address.
  Shape offsetShape() const { return {AddressWidth, true}; }

  Node *make(Node Prototype);
  Node *constant(int64_t Value, Shape Type, const Expr *E = nullptr);
  Node *source(const Origin &From, Shape Type);
  /// A value of which only the type is known.
  Node *unknown(Shape Type, const ValueDecl *Decl, const Expr *E,
                bool GaveUp = false);
  /// The address of a variable.
  Node *object(const VarDecl &Variable);
  Node *binary(BinaryOperatorKind Op, Node *Left, Node *Right, Shape Type,
               const Expr *E = nullptr, const ValueDecl *Field = nullptr);
  Node *convert(Node *Value, Shape Type, const Expr *E = nullptr);
  Node *assume(Node *Value, llvm::Align Alignment);
  Node *doubt(Node *Value);
  Node *pass(Node *Value, Step::Kind Does, const Expr *E,
             const ValueDecl *Decl);
  Node *merge(ArrayRef<Guarded> Inputs, Shape Type);
  MutableArrayRef<Guarded> copy(ArrayRef<Guarded> Inputs);

  const Guard *guard(const Guard *Previous, Node *Condition, bool Holds,
                     Guard::Kind Is = Guard::Branch, Node *Mode = nullptr);
  const Guard *departure(const Guard *Previous) {
    return Previous ? guard(Previous, nullptr, true, Guard::Departure)
                    : nullptr;
  }

  SymbolicAddress decompose(Node *Value) { return decompose(Value, 0); }

  template <typename T> const T *keep(const T &Value) {
    return new (Arena) T(Value);
  }

  /// The origin of integers that are not addresses.
  const Origin &number() const { return PlainNumber; }

private:
  SymbolicAddress decompose(Node *Value, unsigned Depth);

  ASTContext &Context;
  const uint8_t AddressWidth;
  const Origin PlainNumber{};
  llvm::BumpPtrAllocator Arena;
  unsigned NodeCount = 0;
  llvm::DenseMap<const VarDecl *, Node *> Objects;
  llvm::DenseMap<std::tuple<unsigned, Node *, int64_t, Node *, int64_t>, Node *>
      Symbols;
};

} // namespace clang::embedded_align

#endif
