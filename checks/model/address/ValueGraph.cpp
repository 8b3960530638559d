#include "checks/model/address/ValueGraph.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"

using llvm::Align;
using llvm::APInt;
using llvm::KnownBits;

namespace clang::embedded_align {

bool Node::isCopy() const {
  if (Is != Convert)
    return Is == Doubt || Is == Pass;
  const Shape &Old = Left->Type;
  return Type.Width == Old.Width
             ? Type.IsSigned == Old.IsSigned
             : Type.Width > Old.Width && (Type.IsSigned || !Old.IsSigned);
}

KnownBits ownBits(const Node &N) {
  if (N.Is == Node::Constant)
    return KnownBits::makeConstant(APInt(64, N.Value));
  KnownBits Bits(64);
  if (N.Is == Node::Source)
    Bits.Zero.setLowBits(Log2(N.From->Alignment));
  return fitBits(Bits, N.Type);
}

bool isTracked(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType() ||
         Type->isIntegralOrEnumerationType();
}

ValueGraph::ValueGraph(ASTContext &Context)
    : Context(Context),
      AddressWidth(Context.getTargetInfo().getPointerWidth(LangAS::Default)) {}

Shape ValueGraph::addressShape(QualType Pointee) const {
  return {AddressWidth, false, Pointee};
}

Shape ValueGraph::shapeOf(QualType Type) const {
  if (Type->isPointerType() || Type->isReferenceType())
    return addressShape(Type->getPointeeType());
  if (!Type->isIntegralOrEnumerationType())
    return {};
  return {uint8_t(std::min(Context.getIntWidth(Type), 64U)),
          Type->isSignedIntegerOrEnumerationType()};
}

Node *ValueGraph::make(Node Prototype) {
  Node *N = new (Arena) Node(Prototype);
  N->Number = ++NodeCount;
  if (!N->Left && N->Is != Node::Constant)
    N->Unknowns |= uint64_t(1) << (N->Number * 0x9e3779b9U >> 26);
  if (N->Type.isPointer())
    N->Plays = Node::WholeAddress;
  for (const Node *Operand : {N->Left, N->Right}) {
    if (!Operand)
      continue;
    N->Unknowns |= Operand->Unknowns;
    N->Parameters |= Operand->Parameters;
    if (!N->Object && N->Plays == Node::WholeAddress)
      N->Object = Operand->Object;
  }
  for (const Guarded &Input : N->Inputs) {
    if (!Input.Value)
      continue;
    N->Parameters |= Input.Value->Parameters;
    if (N->Is == Node::Call)
      N->Unknowns |= Input.Value->Unknowns;
  }
  return N;
}

Node *ValueGraph::constant(int64_t Value, Shape Type, const Expr *E) {
  Node N{Node::Constant};
  N.Type = Type;
  N.E = E;
  N.Value = Type.IsSigned ? llvm::SignExtend64(Value, Type.Width)
                          : Value & llvm::maxUIntN(Type.Width);
  return make(N);
}

Node *ValueGraph::source(const Origin &From, Shape Type) {
  Node N{Node::Source};
  N.Type = Type;
  N.From = From.Is == Origin::Number ? &PlainNumber : keep(From);
  return make(N);
}

Node *ValueGraph::unknown(Shape Type, const ValueDecl *Decl, const Expr *E,
                          bool GaveUp) {
  if (!Type.isPointer())
    return source(PlainNumber, Type);
  QualType Pointee = Type.Pointee;
  if (Pointee->isFunctionType() ||
      Context.getBaseElementType(Pointee)->isIncompleteType())
    return source({Origin::Opaque, Decl, E, {}, Align(1), GaveUp}, Type);
  return source({Origin::Pointer, Decl, E, Pointee,
                 alignmentOf(Pointee, Context), GaveUp},
                Type);
}

Node *ValueGraph::object(const VarDecl &Variable) {
  Node *&N = Objects[Variable.getCanonicalDecl()];
  if (N)
    return N;
  // Attributes are inherited by later declarations. What an ABI adds for large
  // arrays is left out, since the code may be built for another one.
  const VarDecl *Latest = Variable.getMostRecentDecl();
  QualType Type = Latest->getType();
  Align Alignment = alignmentOf(Type, Context);
  if (Latest->hasAttr<AlignedAttr>() && !Latest->isInvalidDecl())
    Alignment = Context.getDeclAlign(Latest, /*ForAlignof=*/true).getAsAlign();
  const VarDecl *Definition = Latest->getDefinition();
  N = source({Origin::Object, Definition ? Definition : Latest, nullptr, Type,
              Alignment},
             addressShape(Type));
  N->Object = Variable.getCanonicalDecl();
  return N;
}

static Node::Role roleOf(BinaryOperatorKind Op, const Node &Left,
                         const Node &Right) {
  bool LeftLeads = Left.Plays != Right.Plays ? Left.Plays > Right.Plays
                                             : Left.Is != Node::Constant;
  const Node &Main = LeftLeads ? Left : Right,
             &Other = LeftLeads ? Right : Left;
  bool IsAddress = Main.Plays == Node::WholeAddress;
  bool IsSmall = Other.Is == Node::Constant && uint64_t(Other.Value) <= 4096;
  if (IsAddress && (Op == BO_Rem || (Op == BO_And && IsSmall)))
    return Node::LowBits;
  if (IsSmall && ((Op == BO_And && llvm::isMask_64(Other.Value)) ||
                  (Op == BO_Rem && llvm::isPowerOf2_64(Other.Value))))
    return std::max(Main.Plays, Node::Remainder);
  if (BinaryOperator::isLogicalOp(Op))
    return IsAddress ? (Other.mayTestAlignment() ? Other.Plays : Node::Plain)
                     : Main.Plays;
  if (!IsAddress)
    return Other.Is == Node::Constant || Other.mayTestAlignment() ? Main.Plays
                                                                  : Node::Plain;
  bool IsDistance = Op == BO_Sub && Other.Plays == Node::WholeAddress &&
                    Other.Is != Node::Constant;
  return IsDistance || BinaryOperator::isComparisonOp(Op) ? Node::Plain
                                                          : Node::WholeAddress;
}

Node *ValueGraph::binary(BinaryOperatorKind Op, Node *Left, Node *Right,
                         Shape Type, const Expr *E, const ValueDecl *Field) {
  if (Left->Is == Node::Constant && Right->Is == Node::Constant &&
      !Type.isPointer()) {
    KnownBits Bits = applyOperator(Op, ownBits(*Left), ownBits(*Right), Type);
    if (Bits.isConstant())
      return constant(Bits.One.getSExtValue(), Type, E);
  }
  Node N{Node::Binary};
  N.Plays = roleOf(Op, *Left, *Right);
  N.Op = Op;
  N.Type = Type;
  N.Left = Left;
  N.Right = Right;
  N.E = E;
  N.Decl = Field;
  return make(N);
}

static Node unary(Node::Kind Is, Node *Value) {
  Node N{Is, Value->Plays};
  N.Type = Value->Type;
  N.Left = Value;
  return N;
}

Node *ValueGraph::convert(Node *Value, Shape Type, const Expr *E) {
  if (!Type.isPointer()) {
    if (Value->Is == Node::Constant)
      return constant(Value->Value, Type, Value->E);
    if (!Value->Type.isPointer() && Value->Type.Width == Type.Width &&
        Value->Type.IsSigned == Type.IsSigned)
      return Value;
  }
  Node N = unary(Node::Convert, Value);
  N.Type = Type;
  N.E = E;
  return make(N);
}

Node *ValueGraph::assume(Node *Value, Align Alignment) {
  Node N = unary(Node::Assume, Value);
  N.Value = Alignment.value();
  return make(N);
}

Node *ValueGraph::doubt(Node *Value) {
  return Value->Is == Node::Doubt ? Value : make(unary(Node::Doubt, Value));
}

Node *ValueGraph::pass(Node *Value, Step::Kind Does, const Expr *E,
                       const ValueDecl *Decl) {
  if (Value->Is == Node::Constant && !Value->Type.isPointer())
    return Value;
  Node N = unary(Node::Pass, Value);
  N.Value = Does;
  N.E = E;
  N.Decl = Decl;
  return make(N);
}

MutableArrayRef<Guarded> ValueGraph::copy(ArrayRef<Guarded> Inputs) {
  Guarded *Copy = Arena.Allocate<Guarded>(Inputs.size());
  std::uninitialized_copy(Inputs.begin(), Inputs.end(), Copy);
  return {Copy, Inputs.size()};
}

Node *ValueGraph::merge(ArrayRef<Guarded> Inputs, Shape Type) {
  Node N{Node::Merge};
  N.Type = Type;
  N.Inputs = copy(Inputs);
  bool HasAddress = Type.isPointer() || any_of(Inputs, [](const Guarded &In) {
                      return In.Value->Plays == Node::WholeAddress;
                    });
  if (HasAddress)
    N.Plays = Node::WholeAddress;
  // A flag or a count that an alignment test chooses stands for that test.
  for (const Guarded &Input : Inputs) {
    const Node *Test = Input.When ? Input.When->Condition : nullptr;
    if (Test)
      N.Parameters |= Test->Parameters;
    for (const Node *Part : {static_cast<const Node *>(Input.Value), Test})
      if (!HasAddress && Part && Part->mayTestAlignment()) {
        N.Plays = std::max(N.Plays, Part->Plays);
        N.Unknowns |= Part->Unknowns;
      }
  }
  return make(N);
}

const Guard *ValueGraph::guard(const Guard *Previous, Node *Condition,
                               bool Holds, Guard::Kind Is, Node *Mode) {
  return keep(Guard{Is, Holds, Condition, Mode, Previous,
                    Previous ? Previous->Depth + 1 : 1});
}

SymbolicAddress ValueGraph::decompose(Node *Value, unsigned Depth) {
  constexpr unsigned MaxSteps = 32, MaxDepth = 3;
  uint64_t Offset = 0;
  for (unsigned Steps = 0; Steps < MaxSteps; ++Steps, Value = Value->Left) {
    if (Value->Is == Node::Constant)
      return {nullptr, int64_t(Offset + Value->Value)};
    if (Value->isCopy() || Value->Is == Node::Assume ||
        (Value->Is == Node::Convert &&
         Value->Type.Width == Value->Left->Type.Width))
      continue;
    if (!(Value->is(BO_Add) || Value->is(BO_Sub)) ||
        Value->Right->Is != Node::Constant)
      break;
    uint64_t Added = llvm::SignExtend64(Value->Right->Value, Value->Type.Width);
    Offset += Value->Op == BO_Add ? Added : -Added;
  }
  // `a[i]` is one symbol however often it is written.
  if (Value->Is == Node::Binary && Depth < MaxDepth) {
    SymbolicAddress L = decompose(Value->Left, Depth + 1);
    SymbolicAddress R = decompose(Value->Right, Depth + 1);
    unsigned Operation = Value->Op << 8 | Value->Type.Width;
    Value =
        Symbols
            .try_emplace({Operation, L.Base, L.Offset, R.Base, R.Offset}, Value)
            .first->second;
  }
  return {Value, int64_t(Offset)};
}

} // namespace clang::embedded_align
