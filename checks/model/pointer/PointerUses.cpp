#include "checks/model/pointer/PointerUses.h"
#include "checks/model/Calls.h"
#include "checks/model/Locals.h"
#include "checks/model/Types.h"
#include "checks/model/lowering/AssumedAlignment.h"
#include "checks/model/lowering/NeededAlignment.h"
#include "checks/model/pointer/AtomicOperation.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using llvm::Align;

namespace clang::embedded_align {

/// The variables and calls that a pointer is followed through.
constexpr unsigned MaxDepth = 16;
/// The places that are told apart.
constexpr size_t MaxPlaces = 48;

void Uses::add(const Uses &Other) {
  auto Rank = [](const Uses &U) {
    return std::tuple(U.Needed, U.Through == Need::Plain, U.Worst);
  };
  if (Rank(Other) > Rank(*this)) {
    Needed = Other.Needed;
    Worst = Other.Worst;
    Through = Other.Through;
  }
  if (Other.Trusted > Trusted) {
    Trusted = Other.Trusted;
    TrustedType = Other.TrustedType;
  }
  IsWalked |= Other.IsWalked;
  IsUsed |= Other.IsUsed;
  Count += Other.Count;
  for (Spot New : Other.Places) {
    if (Places.size() >= MaxPlaces)
      New = {{}, New.Trusted, false};
    auto *Same = find_if(Places, [&](const Spot &Old) {
      return Old.Pointer.E == New.Pointer.E && Old.IsAccess == New.IsAccess;
    });
    if (Same == Places.end())
      Places.push_back(New);
    else
      Same->Trusted = std::max(Same->Trusted, New.Trusted);
  }
}

static Uses harmless() {
  Uses Found;
  Found.IsUsed = true;
  return Found;
}

Uses PointerUses::ofAccess(QualType Type, Uses::Kind Does, Align Ceiling,
                           Site At) {
  Uses Found = harmless();
  Found.Trusted = std::min(alignmentOf(Type, M.context()), Ceiling);
  Found.TrustedType = Type;
  Need Asked = M.get<NeededAlignment>().of({Does, At, Type, Found.Trusted});
  Found.Needed = Asked.Alignment;
  Found.Through = Asked.Through;
  Found.Worst = Does;
  if (Found.Trusted > 1) {
    Found.Places.push_back({{}, Found.Trusted, Does != Uses::Escape});
    Found.Count = 1;
  }
  return Found;
}

Uses PointerUses::ofEscape(QualType Type, Site At) {
  return ofAccess(Type, Uses::Escape, Cursor{}.Ceiling, At);
}

/// The uses of a variable's value. Code often converts a pointer first, and
/// tests it afterwards, so it matters where the value is read.
Uses PointerUses::ofLoad(Site Load, bool IsDisguised, unsigned Depth) {
  Uses Found = follow({Load, false, IsDisguised}, Depth);
  for (Uses::Spot &Place : Found.Places)
    if (!Place.Pointer.E)
      Place.Pointer = Load;
  return Found;
}

/// What the placement new \p New does to its storage.
Uses PointerUses::ofConstruction(Site New) {
  const auto &E = *cast<CXXNewExpr>(New.E);
  const CXXConstructExpr *Construct = E.getConstructExpr();
  bool Writes = E.hasInitializer() &&
                (!Construct || Construct->requiresZeroInitialization() ||
                 Construct->getNumArgs() ||
                 Construct->getConstructor()->getParent()->isDynamicClass());
  Uses Found = ofEscape(E.getAllocatedType(), New);
  for (Uses::Spot &Place : Found.Places)
    Place.IsAccess = Writes;
  return Found;
}

Uses PointerUses::ofVariable(const Decl &Owner, const VarDecl &Variable,
                             bool IsDisguised, unsigned Depth) {
  // What is being worked out already adds nothing to itself.
  auto [Known, IsNew] = Variables.try_emplace({&Variable, IsDisguised});
  if (!IsNew)
    return Known->second;
  Uses Found;
  auto &Body = M.get<Code>();
  bool IsReference = Variable.getType()->isReferenceType();
  for (const Expr *Name : Body.referencesTo(Owner, Variable)) {
    if (IsReference) {
      Found.add(follow({{&Owner, Name}, true, IsDisguised}, Depth + 1));
      continue;
    }
    std::optional<Access> Use = accessByName({&Owner, Name}, Body);
    if (Use && Use->Does != Access::Write) {
      Found.IsWalked |= Use->Does == Access::Modify;
      if (Use->Operation.E->isPRValue())
        Found.add(ofLoad(Use->Operation, IsDisguised, Depth + 1));
      else if (Variable.getType()->isPointerType() && !IsDisguised)
        Found.add(
            ofEscape(Variable.getType()->getPointeeType(), {&Owner, Name}));
    } else if (!Use && !IsDisguised && Variable.getType()->isPointerType()) {
      Found.add(ofEscape(Variable.getType()->getPointeeType(), {&Owner, Name}));
    }
  }
  return Variables[{&Variable, IsDisguised}] = Found;
}

/// Whether Clang expands \p Call itself, trusting the types of its pointers.
static bool isInlineCopy(const CallExpr &Call) {
  return llvm::is_contained<unsigned>(
      {Builtin::BImemcpy, Builtin::BImemmove, Builtin::BImemset,
       Builtin::BI__builtin_memcpy, Builtin::BI__builtin_memmove,
       Builtin::BI__builtin_memset, Builtin::BI__builtin_memcpy_inline,
       Builtin::BI__builtin_memset_inline},
      Call.getBuiltinCallee());
}

/// Whether the argument at \p Index follows a format, which prints a pointer's
/// value. Only `scanf` and its kin store through one.
static bool isPrinted(const FunctionDecl &Callee, size_t Index) {
  if (!Callee.isVariadic() || Callee.param_empty() ||
      Index < Callee.getNumParams() || !Callee.getIdentifier())
    return false;
  QualType Last = Callee.parameters().back()->getType()->getPointeeType();
  return !Last.isNull() && Last->isCharType() &&
         !Callee.getName().contains_insensitive("scan");
}

Uses PointerUses::ofArgument(const Cursor &C, const Expr &Call,
                             unsigned Depth) {
  auto [Callee, Arguments] = calleeOf(Call);
  size_t Index = find(Arguments, C.At.E) - Arguments.begin();
  const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Definition);
  if (Definition && Definition->hasBody() && !Definition->isWeak() &&
      !(Method && Method->isVirtual()) &&
      Index < std::min<size_t>(Arguments.size(), Definition->getNumParams())) {
    Uses Found = ofVariable(*Definition, *Definition->getParamDecl(Index),
                            C.IsDisguised, Depth);
    Found.IsUsed = true;
    Found.Count = std::min(Found.Count, 1U);
    return Found;
  }
  return Callee && isPrinted(*Callee, Index) ? harmless()
                                             : ofBinding(C, nullptr, Depth);
}

/// The uses that follow when \p Parent stores or passes on the pointer, or
/// binds a reference to the object.
Uses PointerUses::ofBinding(const Cursor &C, const Stmt *Parent,
                            unsigned Depth) {
  if (Depth < MaxDepth) {
    if (const VarDecl *Variable = localSetBy(Parent, C.At.E);
        Variable && !isa<DecompositionDecl>(Variable))
      return ofVariable(*C.At.Owner, *Variable, C.IsDisguised, Depth);
    if (isa_and_nonnull<CallExpr, CXXConstructExpr>(Parent))
      return ofArgument(C, *cast<Expr>(Parent), Depth);
  }
  QualType Type = C.At.E->getType();
  if (!C.IsObject)
    Type = Type->getPointeeType();
  return C.IsDisguised || Type.isNull() ? harmless() : ofEscape(Type, C.At);
}

bool PointerUses::stepObject(Cursor &C, const Stmt &Parent, Uses &Found,
                             unsigned Depth) {
  const Expr *Object = C.At.E;
  const auto *Outer = dyn_cast<Expr>(&Parent);
  std::optional<Access> Use = Outer ? accessAt(C.At.at(Outer)) : std::nullopt;
  if (Use) {
    bool IsWritten =
        Use->Does != Access::Read && Use->Object == Object->IgnoreParens();
    Found.add(ofAccess(Object->getType(), IsWritten ? Uses::Store : Uses::Load,
                       C.Ceiling, Use->Operation));
    return false;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&Parent);
      Member && isa<FieldDecl>(Member->getMemberDecl())) {
    if (std::optional<Packing> Packed =
            packingOf(*cast<FieldDecl>(Member->getMemberDecl())))
      C.Ceiling = std::min(C.Ceiling, Packed->Alignment);
    if (!Member->getMemberDecl()->getType()->isReferenceType())
      return true;
    Found.add(ofAccess(M.context().VoidPtrTy, Uses::Load, C.Ceiling,
                       C.At.at(Member)));
    return false;
  }
  const auto *Cast = dyn_cast<CastExpr>(&Parent);
  const auto *Unary = dyn_cast<UnaryOperator>(&Parent);
  if ((Cast && Cast->getCastKind() == CK_ArrayToPointerDecay) ||
      (Unary && Unary->getOpcode() == UO_AddrOf)) {
    C.IsObject = false;
    return true;
  }
  if (Cast && Cast->getCastKind() == CK_ToVoid)
    return false;
  if (Cast && Cast->getCastKind() == CK_LValueBitCast)
    C.IsDisguised = true;
  if ((Cast || Unary || isa<ArraySubscriptExpr>(Parent)) && Outer->isGLValue())
    return true;
  Found.add(ofBinding(C, &Parent, Depth));
  return false;
}

bool PointerUses::stepPointer(Cursor &C, const Stmt &Parent, Uses &Found,
                              unsigned Depth) {
  ASTContext &Context = M.context();
  QualType Pointee = C.At.E->getType()->getPointeeType();
  if (const auto *Cast = dyn_cast<CastExpr>(&Parent)) {
    if (Cast->getCastKind() == CK_ToVoid)
      return false;
    const auto *Call =
        dyn_cast_or_null<CallExpr>(M.get<Code>().parentOf(*C.At.Owner, *Cast));
    if (Call && isa<ImplicitCastExpr>(Cast) && isInlineCopy(*Call) &&
        !Pointee.isNull() && M.settings().BuiltWith != Compiler::Gcc) {
      if (AssumedAlignment Seen = assumedAlignment(*C.At.E, Context);
          Seen.PackedBy)
        C.Ceiling = std::min(C.Ceiling, Seen.alignment());
      Found.add(ofAccess(Pointee, Uses::Copy, C.Ceiling, C.At.at(Call)));
      return false;
    }
    QualType Now = Cast->getType()->getPointeeType();
    Found.IsUsed = Found.IsUsed || Now.isNull();
    if (Now.isNull())
      C.IsDisguised = true;
    else if (Cast->getCastKind() == CK_BitCast)
      C.IsDisguised |=
          alignmentOf(Now, Context) < alignmentOf(Pointee, Context);
    return !Cast->getType()->isBooleanType();
  }

  if (const auto *New = dyn_cast<CXXNewExpr>(&Parent);
      New && placeOf(*New) == C.At.E) {
    Found.add(ofConstruction(C.At.at(New)));
    return false;
  }

  const auto *Unary = dyn_cast<UnaryOperator>(&Parent);
  const auto *Element = dyn_cast<ArraySubscriptExpr>(&Parent);
  if (Element && (Pointee.isNull() || Element->getBase() != C.At.E))
    return false;
  if (Element || (Unary && Unary->getOpcode() == UO_Deref)) {
    Found.IsWalked |= Element && !isa<IntegerLiteral>(
                                     Element->getIdx()->IgnoreParenImpCasts());
    return C.IsObject = true;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&Parent);
      Member && isa<FieldDecl>(Member->getMemberDecl())) {
    C.IsObject = true;
    return stepObject(C, Parent, Found, Depth);
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&Parent);
  if (Binary && !Binary->isAssignmentOp()) {
    bool Goes =
        Binary->getType()->isPointerType() ||
        (Pointee.isNull() && (Binary->isAdditiveOp() || Binary->isBitwiseOp()));
    Found.IsWalked |=
        Goes && Binary->getOpcode() == BO_Add &&
        !isa<IntegerLiteral>(Binary->getRHS()->IgnoreParenImpCasts());
    Found.IsUsed |= !Goes;
    return Goes;
  }
  if (Unary ||
      isa<IfStmt, WhileStmt, DoStmt, ForStmt, AbstractConditionalOperator>(
          Parent))
    Found.IsUsed = true;
  else
    Found.add(ofBinding(C, &Parent, Depth));
  // `return p = q` uses q twice.
  return Binary && Binary->isPRValue();
}

/// Whether \p Parent has the value of \p Child.
static bool handsOn(const Stmt &Parent, const Expr &Child) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return Choice->getCond() != &Child;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return Binary->isCommaOp() && Binary->getRHS() == &Child;
  if (const auto *Cast = dyn_cast<CastExpr>(&Parent))
    return Cast->getCastKind() == CK_NoOp;
  return isa<ParenExpr, FullExpr, GenericSelectionExpr, ChooseExpr>(Parent);
}

Uses PointerUses::follow(Cursor C, unsigned Depth) {
  auto &Body = M.get<Code>();
  Uses Found;
  for (;;) {
    const Stmt *Parent = Body.parentOf(*C.At.Owner, *C.At.E);
    if (!Parent) {
      Found.add(ofBinding(C, nullptr, Depth));
      return Found;
    }
    if (isa<CompoundStmt>(Parent)) {
      // Nothing uses a statement's value, but for the last one of `({ … })`.
      const Stmt *Outer = Body.parentOf(*C.At.Owner, *Parent);
      if (!isa_and_nonnull<StmtExpr>(Outer) ||
          cast<CompoundStmt>(Parent)->body_back() != C.At.E)
        return Found;
      C.At.E = cast<StmtExpr>(Outer);
      continue;
    }
    if (isAtomicOperand(C.At, *Parent, Body)) {
      Found.IsUsed = true;
      return Found;
    }
    if (!handsOn(*Parent, *C.At.E) &&
        !(C.IsObject ? stepObject(C, *Parent, Found, Depth)
                     : stepPointer(C, *Parent, Found, Depth)))
      return Found;
    C.At.E = cast<Expr>(Parent);
  }
}

Uses PointerUses::of(Site S, QualType Type) {
  Uses Found = follow({S, S.E->isGLValue()}, 0);
  if (isa<CXXNewExpr>(S.E))
    Found.add(ofConstruction(S));
  else if (!Found.IsUsed)
    Found.add(ofEscape(Type, S));
  return Found;
}

} // namespace clang::embedded_align
