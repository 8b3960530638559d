#include "checks/model/lowering/AccessPath.h"
#include "checks/model/Code.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/RecordLayout.h"

namespace clang::embedded_align {

static QualType objectTypeOf(const Expr &E) {
  return E.isPRValue() && E.getType()->isPointerType()
             ? E.getType()->getPointeeType()
             : E.getType();
}

namespace {
/// Takes an expression apart from the outside in. Each step returns the
/// operand to go on with, or null at the root.
class AccessPathBuilder {
public:
  AccessPathBuilder(const ASTContext &Context, SmallVectorImpl<PathLink> &Links)
      : Context(Context), Links(Links) {}

  const Expr *step(const Expr &E) {
    if (const Expr &Bound = throughBinding(E); &Bound != &E)
      return &Bound;
    if (const auto *Member = dyn_cast<MemberExpr>(&E))
      return member(*Member);
    if (const auto *Cast = dyn_cast<CastExpr>(&E))
      return cast(*Cast);
    if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E))
      return element(PathLink::Element, E, *Subscript->getBase(),
                     *Subscript->getIdx(), false);
    if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
      if (Unary->getOpcode() == UO_Deref || Unary->getOpcode() == UO_AddrOf)
        return Unary->getSubExpr();
    const auto *Sum = dyn_cast<BinaryOperator>(&E);
    if (!Sum || !Sum->isAdditiveOp() || !Sum->getType()->isPointerType())
      return nullptr;
    const Expr *Pointer = Sum->getLHS(), *Index = Sum->getRHS();
    if (!Pointer->getType()->isPointerType())
      std::swap(Pointer, Index);
    return element(PathLink::Sum, E, *Pointer, *Index,
                   Sum->getOpcode() == BO_Sub);
  }

private:
  const Expr *member(const MemberExpr &E) {
    const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
    if (!Field || Field->getType()->isReferenceType() ||
        Field->isInvalidDecl() || Field->getParent()->isInvalidDecl() ||
        Field->getParent()->isDependentType())
      return nullptr;
    Links.push_back({PathLink::Member, &E, E.getType(), Field,
                     int64_t(Context.getFieldOffset(Field) / 8)});
    return E.getBase();
  }

  const Expr *element(PathLink::Kind Is, const Expr &E, const Expr &Pointer,
                      const Expr &Index, bool Subtracts) {
    QualType Type = objectTypeOf(E);
    if (!Pointer.getType()->isPointerType() || !hasLayout(Type))
      return nullptr;
    PathLink Link{Is, &E, Type};
    uint64_t Size = Context.getTypeSizeInChars(Type).getQuantity();
    Expr::EvalResult Folded;
    if (!Index.isValueDependent() && Index.EvaluateAsInt(Folded, Context)) {
      uint64_t Bytes = Folded.Val.getInt().extOrTrunc(64).getZExtValue() * Size;
      Link.Offset = Subtracts ? -Bytes : Bytes;
    } else {
      Link.Stride = Size;
    }
    Links.push_back(Link);
    return &Pointer;
  }

  const Expr *base(const CastExpr &E) {
    PathLink Link{PathLink::Base, &E, objectTypeOf(E)};
    const CXXRecordDecl *Derived =
        objectTypeOf(*E.getSubExpr())->getAsCXXRecordDecl();
    for (const CXXBaseSpecifier *Specifier : E.path()) {
      if (!Derived || Derived->isInvalidDecl() || Specifier->isVirtual())
        return nullptr;
      const CXXRecordDecl *Base = Specifier->getType()->getAsCXXRecordDecl();
      Link.Offset += Context.getASTRecordLayout(Derived)
                         .getBaseClassOffset(Base)
                         .getQuantity();
      Derived = Base;
    }
    Links.push_back(Link);
    return E.getSubExpr();
  }

  const Expr *cast(const CastExpr &E) {
    const Expr *Operand = E.getSubExpr();
    switch (E.getCastKind()) {
    case CK_ArrayToPointerDecay:
      return Operand;
    case CK_DerivedToBase:
    case CK_UncheckedDerivedToBase:
      return base(E);
    case CK_NoOp:
    case CK_BitCast:
    case CK_LValueBitCast:
    case CK_AddressSpaceConversion:
      break;
    default:
      return nullptr;
    }
    if (E.getType()->isVoidPointerType() && E.isPRValue() &&
        Operand->getType()->isVoidPointerType())
      return Operand;
    bool IsPointer = E.isPRValue() && Operand->getType()->isPointerType();
    if (IsPointer ? Operand->getType()->isVoidPointerType() : E.isPRValue())
      return nullptr;
    if (IsPointer && isa<ExplicitCastExpr>(E))
      Links.push_back({PathLink::Cast, &E, objectTypeOf(E)});
    else if (E.getCastKind() != CK_NoOp)
      Links.push_back({PathLink::Reinterpret, &E, objectTypeOf(E)});
    return Operand;
  }

  const ASTContext &Context;
  SmallVectorImpl<PathLink> &Links;
};
} // namespace

AccessPath pathOf(const Expr &E, const ASTContext &Context) {
  AccessPath Path{E.IgnoreParens(), {}, {}};
  AccessPathBuilder Builder(Context, Path.Links);
  while (const Expr *Inner = Builder.step(*Path.Root))
    Path.Root = Inner->IgnoreParens();
  Path.RootType = objectTypeOf(*Path.Root);
  std::reverse(Path.Links.begin(), Path.Links.end());
  return Path;
}

const VarDecl *AccessPath::variable() const {
  const ValueDecl *Named = nullptr;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Root))
    Named = Name->getDecl();
  else if (const auto *StaticMember = dyn_cast<MemberExpr>(Root))
    Named = StaticMember->getMemberDecl();
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  return Variable && !Variable->getType()->isReferenceType() ? Variable
                                                             : nullptr;
}

bool AccessPath::startsAtInteger() const {
  return Root->getType()->isPointerType() &&
         Root->IgnoreParenCasts()->getType()->isIntegralOrEnumerationType();
}

std::optional<uint64_t>
AccessPath::constantAddress(const ASTContext &Context) const {
  if (!startsAtInteger())
    return std::nullopt;
  const auto *Cast = dyn_cast<CastExpr>(Root);
  while (Cast && Cast->getCastKind() != CK_IntegralToPointer)
    Cast = dyn_cast<CastExpr>(Cast->getSubExpr()->IgnoreParens());
  Expr::EvalResult Base;
  if (!Cast || Cast->isValueDependent() ||
      !Cast->getSubExpr()->EvaluateAsInt(Base, Context))
    return std::nullopt;
  uint64_t Address = Base.Val.getInt().extOrTrunc(64).getZExtValue();
  for (const PathLink &Link : Links)
    Address += Link.Offset;
  return Address &
         llvm::maskTrailingOnes<uint64_t>(Context.getTypeSize(Cast->getType()));
}

const FieldDecl *AccessPath::bitField() const {
  const FieldDecl *Field = lastField();
  return Field && Field->isBitField() ? Field : nullptr;
}

const FieldDecl *AccessPath::lastField() const {
  for (const PathLink &Link : llvm::reverse(Links))
    if (Link.Field)
      return Link.Field;
  return nullptr;
}

} // namespace clang::embedded_align
