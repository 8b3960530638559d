// Loads, stores and declarations.

#include "checks/model/address/Cell.h"
#include "checks/model/address/Translator.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace clang::embedded_align {

/// The bytes that a pointer, reference or integer takes up.
static int64_t storedSize(QualType Type, const ASTContext &Context) {
  return sizeOf(Type->isReferenceType() ? Context.VoidPtrTy : Type, Context)
      .value_or(INT32_MAX);
}

/// The initialiser of a global that keeps that value for good.
static const Expr *constantValue(const Expr &LValue) {
  const auto *Name = dyn_cast<DeclRefExpr>(&LValue);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || Variable->isWeak() || isa<ParmVarDecl>(Variable) ||
      (Variable->hasLocalStorage() && !Name->isNonOdrUse()))
    return nullptr;
  QualType Type = Variable->getType();
  if (!Type->isReferenceType() &&
      (!Type.isConstQualified() || Type.isVolatileQualified()))
    return nullptr;
  return Variable->getAnyInitializer();
}

Node *Translator::reload(const Slot &S) {
  Node N{Node::Load};
  N.Type = S.Value->Type;
  N.E = S.LValue;
  N.Decl = Function;
  return S.LValue ? Graph.make(N) : Graph.unknown(N.Type, S.Object, nullptr);
}

Node *Translator::load(Node *Address, const Expr &LValue, QualType Type) {
  Shape Loaded = Graph.shapeOf(Type);
  if (LValue.refersToBitField() || !LValue.isOrdinaryOrBitFieldObject())
    return Graph.unknown(Loaded, nullptr, &LValue);
  Slot S{Graph.decompose(Address),
         storedSize(Type, Context),
         Address->Object,
         &LValue,
         nullptr,
         false};
  bool IsVolatile = !Type->isReferenceType() &&
                    LValue.getType().isVolatileQualified() && !Now.isPrivate(S);
  const Slot *Known = Now.find(S.At);
  if (Known && Known->Size == S.Size && !IsVolatile) {
    // A union may give back as a pointer what it took as an integer.
    if (Loaded.isPointer() && Known->Value->Type.isPointer())
      return Known->Value;
    return Graph.convert(Known->Value, Loaded);
  }
  if (const Expr *Init = constantValue(LValue))
    if (Node *Value = valueOf(Init))
      return Value;

  Node N{Node::Load};
  N.Type = Loaded;
  N.E = &LValue;
  N.Decl = Function;
  S.Value = Graph.make(N);
  if (!IsVolatile)
    Now.remember(S);
  return S.Value;
}

Node *Translator::store(const Expr &Operation, const Expr &LValue,
                        Node *Value) {
  Node *Address = operand(&LValue);
  QualType Type = LValue.getType();
  Slot S{Graph.decompose(Address),
         storedSize(Type, Context),
         Address->Object,
         LValue.IgnoreParens(),
         Value,
         true};
  if (Value)
    expose(Value->Object);
  Now.overwrite(S.At, S.Size, S.Object, Graph.shapeOf(Type));
  if (!isTracked(Type) || LValue.refersToBitField() ||
      !LValue.isOrdinaryOrBitFieldObject())
    return nullptr;
  if (!S.Value)
    S.Value = Graph.unknown(Graph.shapeOf(Type), nullptr, &Operation);
  if (!Type.isVolatileQualified() || Now.isPrivate(S))
    Now.remember(S);
  Out.Stores[&Operation] = {S.Value, Now.When};
  return S.Value;
}

void Translator::initialize(const VarDecl &Variable, Node *Value) {
  expose(Value->Object);
  Node *Address = Graph.object(Variable);
  Now.remember({{Address, 0},
                storedSize(Variable.getType(), Context),
                Address->Object,
                nullptr,
                Value,
                true});
}

void Translator::declareParameters() {
  auto Parameter = [&](const ValueDecl &Decl, QualType Type, int64_t Position) {
    Node N{Node::Parameter};
    N.Parameters = 1U << std::min<int64_t>(Position, 15);
    N.Type = Graph.shapeOf(Type);
    N.Decl = &Decl;
    N.Value = Position;
    return Graph.make(N);
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && Method->isImplicitObjectMemberFunction() &&
      !Method->getParent()->isLambda())
    This = Parameter(*Method, Method->getThisType(), 0);
  for (auto [Index, Decl] : llvm::enumerate(Function->parameters())) {
    if (!isTracked(Decl->getType()))
      continue;
    Node *Value = Parameter(*Decl, Decl->getType(), Index + 1);
    if (const auto *Promise = Decl->getAttr<AlignValueAttr>())
      if (llvm::MaybeAlign Promised =
              constantAlignment(Promise->getAlignment()))
        Value = Graph.assume(Value, *Promised);
    initialize(*Decl, Value);
    if (!isCursor(*Decl))
      continue;
    QualType Moved = Decl->getType()->getPointeeType();
    Slot First{Graph.decompose(Value),
               storedSize(Moved, Context),
               nullptr,
               nullptr,
               Parameter(*Decl, Moved, Function->getNumParams() + Index + 1),
               true};
    Now.remember(First);
    Cursors.emplace_back(Index + 1, First);
  }
}

void Translator::finish(const Memory &Last) {
  if (Function->getReturnType()->isVoidType())
    Out.Results[0].push_back({Graph.constant(1, {}), Last.When});
  for (const auto &[Position, First] : Cursors) {
    const Slot *Left = Last.find(First.At);
    Out.Results[Position].push_back(
        {Left && Left->Size == First.Size ? Left->Value : reload(First),
         Last.When});
  }
}

void Translator::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage() || Variable.isInvalidDecl())
    return;
  const Expr *Init = Variable.getInit();
  QualType Type = Variable.getType();
  if (isTracked(Type)) {
    // `register char *sp asm("sp")` has a value without being given one.
    if (!Init && Variable.getStorageClass() == SC_Register)
      return;
    return initialize(Variable, Init ? operand(Init)
                                     : Graph.merge({}, Graph.shapeOf(Type)));
  }

  Node *Address = Graph.object(Variable);
  Now.forget(*Address->Object);
  if (!Init || !Type->isRecordType())
    return;
  forEachInitializer(*Init, {&Variable, &Variable, 0}, Context,
                     [&](Cell Part, const Expr *E) {
                       const auto *Field = dyn_cast<FieldDecl>(Part.Name);
                       if (E && Part.Offset && Field && !Field->isBitField() &&
                           isTracked(Field->getType()))
                         Now.remember({{Address, *Part.Offset},
                                       storedSize(Field->getType(), Context),
                                       Address->Object,
                                       nullptr,
                                       operand(E),
                                       true});
                     });
}

void Translator::capture(const LambdaExpr &Lambda) {
  for (auto [Capture, Init] :
       llvm::zip(Lambda.captures(), Lambda.capture_inits())) {
    const auto *Variable = Capture.capturesVariable()
                               ? dyn_cast<VarDecl>(Capture.getCapturedVar())
                               : nullptr;
    if (!Variable || !Init)
      continue;
    Node *Value = valueOf(Init);
    if (!Value)
      continue;
    expose(Value->Object);
    bool ByReference = Capture.getCaptureKind() == LCK_ByRef &&
                       !Variable->getType()->isReferenceType();
    if (!isTracked(Variable->getType()))
      continue;
    if (ByReference)
      Value = load(Value, *Init, Variable->getType());
    if (ByReference || Lambda.isMutable())
      Value = Graph.doubt(Value);
    Out.Captures[{Lambda.getLambdaClass(), Variable->getCanonicalDecl()}] = {
        Value, Now.When};
  }
}

void Translator::expose(const VarDecl *Variable) {
  if (Variable)
    Exposed.insert(Variable);
}

void Translator::handOver(const Expr &Argument) {
  Node *Value = valueOf(&Argument);
  if (!Value || !Value->Object)
    return;
  Shape Type = shapeOf(Argument);
  // What is only lent for reading keeps its value, short of a cast.
  if (Type.isPointer() && Type.Pointee.isConstQualified()) {
    for (Slot &S : Now.slots())
      if (S.Object == Value->Object) {
        S.Value = Graph.doubt(S.Value);
        S.WasStored = false;
      }
  } else {
    Now.forget(*Value->Object);
  }
  expose(Value->Object);
}

} // namespace clang::embedded_align
