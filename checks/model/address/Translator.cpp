// Names, conversions and operators.

#include "checks/model/address/Translator.h"
#include "checks/model/address/Cell.h"
#include "clang/AST/ASTContext.h"

#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::embedded_align {

Translator::Translator(ValueGraph &Graph, Flow &Out,
                       const FunctionDecl *Function)
    : Graph(Graph), Context(Graph.context()), Out(Out), Function(Function),
      Now(Graph, Exposed) {
  if (Function)
    declareParameters();
}

/// \p E without the wrappers that the CFG has no element for.
static const Expr *unwrap(const Expr *E) {
  for (;;) {
    E = E->IgnoreParens();
    const auto *Opaque = dyn_cast<OpaqueValueExpr>(E);
    if (Opaque && Opaque->getSourceExpr())
      E = Opaque->getSourceExpr();
    else if (const auto *Full = dyn_cast<FullExpr>(E))
      E = Full->getSubExpr();
    else
      return E;
  }
}

static const BinaryOperator *asLogical(const Expr *E) {
  const auto *Binary = dyn_cast<BinaryOperator>(unwrap(E));
  return Binary && Binary->isLogicalOp() ? Binary : nullptr;
}

Node *Translator::branchValue(const Expr *Condition) {
  while (!Out.Values.contains(unwrap(Condition)) && asLogical(Condition))
    Condition = asLogical(Condition)->getRHS();
  return valueOf(Condition);
}

void Translator::run(const Stmt &S) {
  if (const auto *E = dyn_cast<Expr>(&S)) {
    valueOf(E);
  } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    if (Node *Result =
            Return->getRetValue() ? valueOf(Return->getRetValue()) : nullptr)
      Out.Results[0].push_back({Result, Now.When});
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&S)) {
    for (const Expr *Input : Assembly->inputs())
      handOver(*Input);
    for (const Expr *Output : Assembly->outputs())
      store(*Output, *Output, nullptr);
    Now.runUnknownCode();
  }
}

Node *Translator::valueOf(const Expr *E) {
  constexpr unsigned MaxDepth = 128;
  E = unwrap(E);
  if (auto Known = Out.Values.find(E); Known != Out.Values.end())
    return Known->second.Value;
  // After an error, Clang can leave a list in parentheses without a type.
  if (E->getType().isNull())
    return nullptr;
  if (Depth == MaxDepth)
    return Graph.unknown(shapeOf(*E), nullptr, E, /*GaveUp=*/true);
  llvm::SaveAndRestore Nested(Depth, Depth + 1);
  Node *Value = E->containsErrors() || E->isInstantiationDependent()
                    ? nullptr
                    : translate(*E);
  // An __int128 does not fit the bits that are kept.
  bool IsWide = !E->isGLValue() && E->getType()->isIntegerType() &&
                Context.getIntWidth(E->getType()) > 64;
  if (!Value || IsWide)
    Value = E->isGLValue() || isTracked(E->getType()) ? unknown(*E) : nullptr;
  Out.Values[E] = {Value, Now.When};
  return Value;
}

Shape Translator::shapeOf(const Expr &E) const {
  return E.isGLValue() ? Graph.addressShape(E.getType())
                       : Graph.shapeOf(E.getType());
}

Node *Translator::unknown(const Expr &E) {
  return Graph.unknown(shapeOf(E), nullptr, &E);
}

Node *Translator::operand(const Expr *E) {
  if (Node *Value = valueOf(E))
    return Value;
  if (E->getType().isNull())
    return Graph.unknown({}, nullptr, E);
  // C reads the members of a returned struct without giving it an address.
  if (E->getType()->isRecordType() || E->getType()->isArrayType())
    return Graph.source({Origin::Object, nullptr, E, E->getType(),
                         alignmentOf(E->getType(), Context)},
                        Graph.addressShape(E->getType()));
  return unknown(*E);
}

Node *Translator::translate(const Expr &E) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return translateCast(*Cast);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return translateName(*Name->getDecl(), E);
  if (const auto *Literal = dyn_cast<IntegerLiteral>(&E))
    return Graph.constant(Literal->getValue().getLimitedValue(), shapeOf(E),
                          &E);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return translateBinary(*Binary);
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return translateMember(*Member);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return translateUnary(*Unary);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return translateCall(*Call);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    if (!E.isGLValue())
      return nullptr;
    return arithmetic(BO_Add, operand(Element->getBase()),
                      operand(Element->getIdx()), shapeOf(E), E);
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&E))
    return translateChoice(*Choice);
  return translateOther(E);
}

Node *Translator::translateName(const ValueDecl &Named, const Expr &E) {
  if (const auto *Binding = dyn_cast<BindingDecl>(&Named))
    return Binding->getBinding() ? valueOf(Binding->getBinding()) : nullptr;
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable)
    return translateOther(E);
  Node *Address = Graph.object(*Variable);
  return Variable->getType()->isReferenceType()
             ? load(Address, E, Variable->getType())
             : Address;
}

Node *Translator::translateMember(const MemberExpr &E) {
  const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
  if (!Field)
    return translateName(*E.getMemberDecl(), E);
  if (!E.isGLValue())
    return nullptr;
  Node *Address =
      Graph.binary(BO_Add, operand(E.getBase()),
                   Graph.constant(offsetOf(*Field), Graph.offsetShape()),
                   shapeOf(E), &E, Field);
  return Field->getType()->isReferenceType()
             ? load(Address, E, Field->getType())
             : Address;
}

/// The offset of the base class that \p Cast goes to or comes from, unless a
/// virtual base makes it a run-time matter.
static std::optional<int64_t> baseOffset(const CastExpr &Cast, QualType Derived,
                                         const ASTContext &Context) {
  int64_t Offset = 0;
  const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier *Step : Cast.path()) {
    if (Step->isVirtual() || !Class || Class->isInvalidDecl())
      return std::nullopt;
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Offset += Context.getASTRecordLayout(Class)
                  .getBaseClassOffset(Base)
                  .getQuantity();
    Class = Base;
  }
  return Offset;
}

Node *Translator::translateCast(const CastExpr &E) {
  const Expr *From = E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    return isTracked(E.getType())
               ? load(operand(From), *From->IgnoreParens(), E.getType())
               : nullptr;
  case CK_NoOp:
  case CK_UserDefinedConversion:
    return valueOf(From);
  case CK_ArrayToPointerDecay:
    return operand(From);
  case CK_NullToPointer:
    return Graph.constant(0, shapeOf(E), &E);
  case CK_LValueToRValueBitCast:
    if (!isTracked(E.getType()) || !isTracked(From->getType()))
      return nullptr;
    return Graph.convert(
        load(operand(From), *From->IgnoreParens(), From->getType()),
        shapeOf(E));
  case CK_BitCast:
  case CK_LValueBitCast:
  case CK_AddressSpaceConversion:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral:
  case CK_IntegralCast:
    if (!E.isGLValue() && !isTracked(E.getType()))
      return nullptr;
    return Graph.convert(operand(From), shapeOf(E), &E);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean: {
    Node *Value = operand(From);
    return Graph.binary(BO_NE, Value, Graph.constant(0, {}), shapeOf(E));
  }
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    Node *Derived = operand(From);
    if (!shapeOf(*From).isPointer())
      return nullptr;
    std::optional<int64_t> Offset =
        baseOffset(E, shapeOf(*From).Pointee, Context);
    if (!Offset)
      return nullptr;
    return Graph.binary(BO_Add, Derived,
                        Graph.constant(*Offset, Graph.offsetShape()),
                        shapeOf(E), &E);
  }
  default:
    // A downcast, too, gives a whole object of its type.
    return nullptr;
  }
}

Node *Translator::arithmetic(BinaryOperatorKind Op, Node *Left, Node *Right,
                             Shape Type, const Expr &E) {
  if (!Type.isPointer())
    return Graph.binary(Op, Left, Right, Type, &E);
  Shape Offset = Graph.offsetShape();
  std::optional<int64_t> Size = sizeOf(Type.Pointee, Context);
  // A variable-length row is some multiple of its elements' alignment.
  Node *Stride = Size ? Graph.constant(*Size, Offset)
                      : Graph.assume(Graph.unknown(Offset, nullptr, nullptr),
                                     alignmentOf(Type.Pointee, Context));
  Node *Bytes = Graph.convert(Right, Offset);
  if (Size != 1)
    Bytes = Graph.binary(BO_Mul, Bytes, Stride, Offset);
  return Graph.binary(Op, Left, Bytes, Type, &E);
}

Node *Translator::translateUnary(const UnaryOperator &E) {
  const Expr *From = E.getSubExpr();
  if (E.getOpcode() == UO_AddrOf || E.getOpcode() == UO_Deref ||
      E.getOpcode() == UO_Plus)
    return valueOf(From);
  if (E.isIncrementDecrementOp()) {
    if (!isTracked(From->getType()) || From->getType()->isBooleanType()) {
      store(E, *From, nullptr);
      return E.isGLValue() ? valueOf(From) : nullptr;
    }
    Node *Old = load(operand(From), *From->IgnoreParens(), From->getType());
    Node *New = store(E, *From,
                      arithmetic(E.isIncrementOp() ? BO_Add : BO_Sub, Old,
                                 Graph.constant(1, Graph.offsetShape()),
                                 Graph.shapeOf(From->getType()), E));
    return E.isGLValue() ? valueOf(From) : E.isPrefix() ? New : Old;
  }
  if (!isTracked(From->getType()) || E.isGLValue())
    return nullptr;
  Shape Type = shapeOf(E);
  switch (E.getOpcode()) {
  case UO_Minus:
    return Graph.binary(BO_Sub, Graph.constant(0, Type), operand(From), Type,
                        &E);
  case UO_Not:
    return Graph.binary(BO_Xor, operand(From), Graph.constant(-1, Type), Type,
                        &E);
  case UO_LNot:
    return Graph.binary(BO_EQ, operand(From), Graph.constant(0, Type), Type);
  default:
    return nullptr;
  }
}

Node *Translator::translateBinary(const BinaryOperator &E) {
  const Expr *L = E.getLHS(), *R = E.getRHS();
  BinaryOperatorKind Op = E.getOpcode();
  if (Op == BO_Comma)
    return valueOf(R);
  if (E.isAssignmentOp()) {
    Node *Value = valueOf(R);
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
      Shape Type = Graph.shapeOf(Compound->getComputationResultType());
      if (Value && isTracked(L->getType()) && !L->getType()->isBooleanType()) {
        Node *Old = load(operand(L), *L->IgnoreParens(), L->getType());
        Value = arithmetic(E.getOpForCompoundAssignment(Op),
                           Type.isPointer() ? Old : Graph.convert(Old, Type),
                           Value, Type, E);
        if (!Type.isPointer())
          Value = Graph.convert(Value, Graph.shapeOf(L->getType()));
      } else {
        Value = nullptr;
      }
    }
    Value = store(E, *L, Value);
    return E.isGLValue() ? valueOf(L) : Value;
  }
  if (!isTracked(L->getType()) || !isTracked(R->getType()) ||
      !isTracked(E.getType()) || E.isGLValue())
    return nullptr;

  // The right side of `&&` has not run if the left side ruled that out.
  if (E.isLogicalOp() && Function) {
    const Expr *First = R;
    while (const BinaryOperator *Chain = asLogical(First))
      First = Chain->getLHS();
    if (!Out.Values.contains(unwrap(First)))
      return Graph.binary(Op, operand(L), Graph.constant(0, {}), shapeOf(E));
  }
  Node *Left = operand(L), *Right = operand(R);
  if (E.isRelationalOp())
    return Graph.binary(Op, Left, Right, {64, shapeOf(*L).IsSigned});
  if (E.isAdditiveOp() && R->getType()->isPointerType()) {
    if (Op == BO_Add)
      return arithmetic(Op, Right, Left, shapeOf(E), E);
    std::optional<int64_t> Size = sizeOf(shapeOf(*R).Pointee, Context);
    if (!Size)
      return nullptr;
    Node *Bytes = Graph.binary(Op, Left, Right, shapeOf(E));
    return *Size == 1
               ? Bytes
               : Graph.binary(BO_Div, Bytes, Graph.constant(*Size, shapeOf(E)),
                              shapeOf(E));
  }
  return arithmetic(Op, Left, Right, shapeOf(E), E);
}

Node *Translator::translateChoice(const AbstractConditionalOperator &E) {
  if (!E.isGLValue() && !isTracked(E.getType()))
    return nullptr;
  SmallVector<Guarded, 2> Arms;
  for (const Expr *Arm : {E.getTrueExpr(), E.getFalseExpr()}) {
    // In a function, an arm that has not been run by now never is.
    Guarded Value = Out.Values.lookup(unwrap(Arm));
    if (!Function || Depth > 1 || isa<BinaryConditionalOperator>(E))
      Value = {valueOf(Arm), Graph.guard(Now.When, operand(E.getCond()),
                                         Arm == E.getTrueExpr())};
    if (!Value.Value)
      continue;
    expose(Value.Value->Object);
    Arms.push_back(Value);
  }
  if (Arms.empty())
    return nullptr;
  return Arms.size() == 1 ? Arms.front().Value : Graph.merge(Arms, shapeOf(E));
}

Node *Translator::translateOther(const Expr &E) {
  switch (E.getStmtClass()) {
  case Stmt::CXXThisExprClass:
    return This;
  case Stmt::CXXNewExprClass:
    return translateNew(cast<CXXNewExpr>(E));
  case Stmt::CXXConstructExprClass:
  case Stmt::CXXTemporaryObjectExprClass: {
    const auto &Construct = cast<CXXConstructExpr>(E);
    if (!Construct.getConstructor()->isTrivial())
      call(E, Construct.getConstructor(), nullptr,
           {Construct.getArgs(), Construct.getNumArgs()});
    return nullptr;
  }
  case Stmt::LambdaExprClass:
    capture(cast<LambdaExpr>(E));
    return nullptr;
  case Stmt::AtomicExprClass:
    for (const Stmt *Argument : E.children())
      handOver(*cast<Expr>(Argument));
    return nullptr;
  case Stmt::CXXDefaultArgExprClass:
    return valueOf(cast<CXXDefaultArgExpr>(E).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return valueOf(cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return valueOf(cast<SubstNonTypeTemplateParmExpr>(E).getReplacement());
  case Stmt::StmtExprClass: {
    const CompoundStmt *Body = cast<StmtExpr>(E).getSubStmt();
    const auto *Last = dyn_cast_or_null<ValueStmt>(Body->body_back());
    return Last && Last->getExprStmt() && isTracked(E.getType())
               ? valueOf(Last->getExprStmt())
               : nullptr;
  }
  case Stmt::InitListExprClass: {
    const auto &List = cast<InitListExpr>(E);
    if (List.getNumInits() == 1 && (E.isGLValue() || isTracked(E.getType())))
      return valueOf(List.getInit(0));
    if (Function)
      for (const Expr *Element : List.inits())
        if (Node *Value = Element ? valueOf(Element) : nullptr)
          expose(Value->Object);
    break;
  }
  case Stmt::StringLiteralClass:
  case Stmt::CompoundLiteralExprClass:
  case Stmt::MaterializeTemporaryExprClass: {
    if (!E.isGLValue())
      return nullptr;
    Node *Address = Graph.source({Origin::Object, nullptr, &E, E.getType(),
                                  alignmentOf(E.getType(), Context)},
                                 shapeOf(E));
    // A `const T &` argument holds its value in a temporary.
    const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E);
    if (Temporary && isTracked(E.getType()))
      Now.remember({{Address, 0},
                    sizeOf(E.getType(), Context).value_or(0),
                    nullptr,
                    &E,
                    operand(Temporary->getSubExpr()),
                    true});
    return Address;
  }
  default:
    break;
  }
  Expr::EvalResult Folded;
  if (E.isPRValue() && E.getType()->isIntegralOrEnumerationType() &&
      E.EvaluateAsInt(Folded, Context))
    return Graph.constant(Folded.Val.getInt().extOrTrunc(64).getZExtValue(),
                          shapeOf(E), &E);
  return nullptr;
}

Guarded valueIn(Flow &Owner, const Expr &E, ValueGraph &Graph) {
  const Expr *Inner = unwrap(&E);
  if (!Owner.Values.contains(Inner))
    Translator(Graph, Owner, nullptr).valueOf(Inner);
  return Owner.Values.lookup(Inner);
}

} // namespace clang::embedded_align
