#include "checks/model/address/ValueGraph.h"
#include "checks/model/Promises.h"
#include "checks/model/outside/Outside.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"

using llvm::Align;
using llvm::APInt;
using llvm::KnownBits;

namespace clang::embedded_align {

const Guard *commonGuards(ArrayRef<Guarded> Paths) {
  auto DepthOf = [](const Guard *G) { return G ? G->Depth : 0; };
  const Guard *Common = Paths.empty() ? nullptr : Paths.front().When;
  for (const Guarded &Path : Paths)
    for (const Guard *Own = Path.When; Own != Common;) {
      const Guard *&Deeper = DepthOf(Own) > DepthOf(Common) ? Own : Common;
      Deeper = Deeper->Previous;
    }
  return Common;
}

KnownBits ownBits(const Node &N) {
  if (N.Is == Node::Constant)
    return KnownBits::makeConstant(APInt(64, N.Value));
  KnownBits Bits(64);
  if (N.Is == Node::Source) {
    Bits.Zero = N.From->Zero;
    Bits.One = N.From->One;
    // A type does not outweigh what is known.
    Bits.Zero.setLowBits(
        std::min(Log2(N.From->Alignment), Bits.One.countr_zero()));
  }
  return fitBits(Bits, N.Type);
}

bool isTracked(QualType Type) {
  return Type->isPointerType() || Type->isReferenceType() ||
         Type->isIntegralOrEnumerationType();
}

ValueGraph::ValueGraph(Model &M, const Decl *Owner)
    : M(M), Store(M.get<GraphStore>()), Owner(Owner),
      AddressWidth(
          M.context().getTargetInfo().getPointerWidth(LangAS::Default)) {}

Shape ValueGraph::addressShape(QualType Pointee) const {
  return {AddressWidth, false, Pointee};
}

Shape ValueGraph::shapeOf(QualType Type) const {
  if (Type->isPointerType() || Type->isReferenceType())
    return addressShape(Type->getPointeeType());
  if (!Type->isIntegralOrEnumerationType())
    return {};
  return {uint8_t(std::min(M.context().getIntWidth(Type), 64U)),
          Type->isSignedIntegerOrEnumerationType()};
}

Node *ValueGraph::make(Node Prototype) {
  Node *N = new (Store.Arena) Node(Prototype);
  N->Serial = ++NodeCount;
  N->Owner = Owner;
  if (!N->Left && N->Is != Node::Constant)
    N->Unknowns |= uint64_t(1) << UnknownCount++ % 64;
  if (N->Type.isPointer())
    N->Holds = Node::WholeAddress;
  for (const Node *Operand : {N->Left, N->Right}) {
    if (!Operand)
      continue;
    N->Unknowns |= Operand->Unknowns;
    N->Parameters |= Operand->Parameters;
    if (!N->Object && N->Holds == Node::WholeAddress && N->Is != Node::Repeat &&
        (Operand == N->Left || !N->Type.isPointer()))
      N->Object = Operand->Object;
  }
  for (const Guarded &Input : N->Inputs)
    if (Input.Value) {
      N->Parameters |= Input.Value->Parameters;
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

bool keepsSize(const ValueDecl *Holder) {
  const auto *Field = dyn_cast_or_null<FieldDecl>(Holder);
  const auto *Variable = dyn_cast_or_null<VarDecl>(Holder);
  if (Field ? packsMember(*Field) : !Variable || !Variable->hasGlobalStorage())
    return false;
  QualType Type = Holder->getType();
  return Type->isCharType() ? Field && holdsPointer(*Field->getParent())
                            : Type->isIntegerType();
}

Node *ValueGraph::source(const Origin &From, Shape Type) {
  Node N{Node::Source};
  N.Type = Type;
  N.From = From.Is != Origin::Number || From.NeedsUnseenWrite || From.Zero ||
                   From.One
               ? Store.keep(From)
           : keepsSize(From.Decl) ? &Store.KeptSize
                                  : &Store.PlainNumber;
  return make(N);
}

Node *ValueGraph::unknown(Shape Type, Origin From) {
  QualType Pointee = Type.Pointee;
  if (!Type.isPointer()) {
    From.Is = Origin::Number;
  } else if (Pointee->isFunctionType() ||
             M.context().getBaseElementType(Pointee)->isIncompleteType()) {
    From.Is = Origin::Opaque;
  } else {
    From.Is = Origin::Pointer;
    From.Type = Pointee;
    From.Alignment = alignmentOf(Pointee, M.context());
  }
  const Holdings *Told = M.get<Outside>().holdingsOf(From.Supplier);
  return Told ? supplied(From, Type, *Told) : source(From, Type);
}

Node *ValueGraph::supplied(Origin From, Shape Type, const Holdings &Told) {
  SmallVector<Guarded> Values;
  for (const FixedAddress &Fixed : Told.Constants) {
    Origin Start{Origin::Constant, nullptr, From.E};
    Start.Supplier = From.Supplier;
    Start.Zero = ~(Start.One = Fixed.Value);
    Start.Foreign = &Fixed;
    Node *Value = source(Start, Type);
    if (Fixed.Stride < AddressWidth)
      Value = binary(
          BO_Add, Value,
          assume(unknown(offsetShape()), Align(1ULL << Fixed.Stride)), Type);
    Values.push_back({Value});
  }
  From.Zero = Told.Zero;
  From.One = Told.One;
  if (!Told.IsConstant)
    Values.push_back({source(From, Type)});
  return Values.size() == 1 ? Values.front().Value : anyOf(Values, Type);
}

static Origin originOf(const VarDecl &Variable, Model &M) {
  const VarDecl *Latest = Variable.getMostRecentDecl();
  const VarDecl *Definition = Latest->getDefinition();
  Origin From{Origin::Object, Definition ? Definition : Latest, nullptr,
              Latest->getType(),
              std::max(declaredAlignment(Variable),
                       M.get<Promises>().ofPlacement(*Latest))};
  if (const Holdings *Defined =
          Variable.hasExternalStorage() && !Variable.hasDefinition()
              ? M.get<Outside>().holdingsOf(
                    Entity::in(Variable, Entity::Itself))
              : nullptr) {
    // A linker script's symbol has its value, whatever is declared of it.
    Align Known(1ULL << llvm::countr_one(Defined->Zero));
    From.Alignment = Defined->One ? Known : std::max(From.Alignment, Known);
    From.Zero = Defined->Zero;
    From.One = Defined->One;
  }
  return From;
}

Node *ValueGraph::object(const VarDecl &Variable) {
  const VarDecl *Canonical = Variable.getCanonicalDecl();
  Node *&Known = Objects[Canonical];
  if (Known)
    return Known;
  const Origin *&From = Store.Variables[Canonical];
  if (!From)
    From = Store.keep(originOf(Variable, M));
  Node N{Node::Source};
  N.Type = addressShape(From->Type);
  N.From = From;
  N.Object = Canonical;
  return Known = make(N);
}

static Node::Content contentOf(BinaryOperatorKind Op, const Node &Left,
                               const Node &Right) {
  bool LeftLeads = Left.Holds != Right.Holds ? Left.Holds > Right.Holds
                                             : Left.Is != Node::Constant;
  const Node &Main = LeftLeads ? Left : Right,
             &Other = LeftLeads ? Right : Left;
  bool IsAddress = Main.Holds == Node::WholeAddress;
  bool IsFixed = Other.Is == Node::Constant;
  bool IsSmall = IsFixed && uint64_t(Other.Value) <= 4096;
  if (BinaryOperator::isLogicalOp(Op))
    return !IsAddress                 ? Main.Holds
           : Other.mayTestAlignment() ? Other.Holds
                                      : Node::Number;
  if (!IsAddress) {
    if (IsSmall && ((Op == BO_And && llvm::isMask_64(Other.Value)) ||
                    (Op == BO_Rem && llvm::isPowerOf2_64(Other.Value))))
      return std::max(Main.Holds, Node::Remainder);
    return IsFixed || Other.mayTestAlignment() ? Main.Holds : Node::Number;
  }
  if (Op == BO_Rem || Op == BO_Shl ||
      (Op == BO_And && (IsSmall || (!IsFixed && !Other.is(BO_Xor)))))
    return Node::AddressBits;
  if (!BinaryOperator::isComparisonOp(Op))
    return Op == BO_Sub && Other.Holds == Node::WholeAddress && !IsFixed &&
                   Right.Unknowns
               ? Node::Number
               : Node::WholeAddress;
  // `(p & ~3) == p`, but not `p == end`.
  return Left.is(BO_And) || Right.is(BO_And) ? Node::AddressBits : Node::Number;
}

Node *ValueGraph::binary(BinaryOperatorKind Op, Node *Left, Node *Right,
                         Shape Type, const Expr *E, const ValueDecl *Field) {
  if (Left->Is == Node::Constant && Right->Is == Node::Constant &&
      !Type.isPointer()) {
    KnownBits Bits = applyOperator(Op, ownBits(*Left), ownBits(*Right), Type);
    if (Bits.isConstant())
      return constant(Bits.One.getSExtValue(), Type, E);
  }
  Node N{Node::Binary, contentOf(Op, *Left, *Right)};
  N.Op = Op;
  N.Type = Type;
  N.Left = Left;
  N.Right = Right;
  N.E = E;
  N.Decl = Field;
  return make(N);
}

static Node unary(Node::Kind Is, Node *Value) {
  Node N{Is, Value->Holds};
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

Node *ValueGraph::assume(Node *Value, Align Alignment, const ValueDecl *By) {
  if (Alignment == 1)
    return Value;
  Node N = unary(Node::Assume, Value);
  N.Promised = Alignment;
  N.Decl = By;
  return make(N);
}

Node *ValueGraph::repeat(Node *Earlier, Node *Again) {
  Node N = unary(Node::Repeat, firstRead(Earlier));
  N.Type = Again->Type;
  N.Right = Again;
  return make(N);
}

Node *ValueGraph::pass(Node *Value, Step::Kind Via, const Expr *E,
                       const ValueDecl *Decl) {
  if (Value->Is == Node::Constant && !Value->Type.isPointer())
    return Value;
  Node N = unary(Node::Pass, Value);
  N.Via = Via;
  N.E = E;
  N.Decl = Decl;
  return make(N);
}

MutableArrayRef<Guarded> ValueGraph::copy(ArrayRef<Guarded> Inputs) {
  Guarded *Copy = Store.Arena.Allocate<Guarded>(Inputs.size());
  std::uninitialized_copy(Inputs.begin(), Inputs.end(), Copy);
  return {Copy, Inputs.size()};
}

Node *ValueGraph::anyOf(ArrayRef<Guarded> Inputs, Shape Type) {
  Node N{Node::Union};
  N.Type = Type;
  N.Inputs = copy(Inputs);
  for (const Guarded &Input : Inputs)
    N.Holds = std::max(N.Holds, Input.Value->Holds);
  return make(N);
}

Node *ValueGraph::merge(ArrayRef<Guarded> Inputs, Shape Type,
                        const Node *Selector) {
  constexpr unsigned MaxOwnGuards = 8;
  Node *N = anyOf(Inputs, Type);
  N->Is = Node::Merge;
  N->Selector = Selector ? Selector : N;
  // A flag or a count that an alignment test chooses stands for that test.
  auto Inherit = [&](const Node &Test) {
    if (!Test.mayTestAlignment())
      return;
    N->Holds = std::max(N->Holds, Test.Holds);
    N->Unknowns |= Test.Unknowns;
  };
  if (Selector) {
    Inherit(*Selector);
    return N;
  }
  const Guard *Common = commonGuards(Inputs);
  for (const Guarded &Input : Inputs) {
    const Guard *G = Input.When;
    for (unsigned I = 0; G != Common && I < MaxOwnGuards; ++I, G = G->Previous)
      Inherit(*G->Condition);
  }
  return N;
}

const Guard *ValueGraph::guard(const Guard *Previous, Node *Condition,
                               bool Holds) {
  return Store.keep(
      Guard{Condition, Holds, Previous, Previous ? Previous->Depth + 1 : 1});
}

Node *ValueGraph::symbolFor(SymbolicAddress At) {
  Node *&Known = Symbols[{0, At.Base, At.Offset, nullptr, 0}];
  return Known ? Known : Known = unknown({});
}

SymbolicAddress ValueGraph::decompose(Node *Value, bool AsFirstRead,
                                      unsigned Depth) {
  constexpr unsigned MaxSteps = 32, MaxDepth = 3;
  uint64_t Offset = 0;
  for (unsigned Steps = 0; Steps < MaxSteps; ++Steps, Value = Value->Left) {
    if (Value->Is == Node::Constant)
      return {nullptr, int64_t(Offset + Value->Value)};
    if (Value->isCopy() || Value->Is == Node::Assume ||
        (AsFirstRead && Value->Is == Node::Repeat) ||
        (Value->Is == Node::Convert &&
         Value->Type.Width == Value->Left->Type.Width))
      continue;
    // A narrower sum can wrap around, though the address does not.
    if (!(Value->is(BO_Add) || Value->is(BO_Sub)) ||
        Value->Right->Is != Node::Constant ||
        (Value->Type.Width < AddressWidth && !Value->Type.IsSigned))
      break;
    uint64_t Added = llvm::SignExtend64(Value->Right->Value, Value->Type.Width);
    Offset += Value->Op == BO_Add ? Added : -Added;
  }
  // `a[i]` is one symbol however often it is written.
  if (Value->Is == Node::Binary && Depth < MaxDepth) {
    SymbolicAddress L = decompose(Value->Left, AsFirstRead, Depth + 1);
    SymbolicAddress R = decompose(Value->Right, AsFirstRead, Depth + 1);
    unsigned Operation = AsFirstRead << 16 | Value->Op << 8 | Value->Type.Width;
    Value =
        Symbols
            .try_emplace({Operation, L.Base, L.Offset, R.Base, R.Offset}, Value)
            .first->second;
  }
  return {Value, int64_t(Offset)};
}

} // namespace clang::embedded_align
