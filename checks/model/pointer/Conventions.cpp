#include "checks/model/pointer/Conventions.h"
#include "checks/model/address/ValueGraph.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// The field that \p A was last read from, if it was read from one.
static const ValueDecl *lastField(const Address &A) {
  for (const Step *S = A.Trail; S; S = S->Previous)
    if (S->Does == Step::Stored)
      return dyn_cast<FieldDecl>(S->Decl);
  return A.From->Is == Origin::Object
             ? nullptr
             : dyn_cast_or_null<FieldDecl>(A.From->Decl);
}

/// `(T *)-1` is a marker, and a pointer with flags in its low bits is cleaned
/// before it is used.
static bool isNoAddress(const Address &A, const Conversion &C,
                        const ASTContext &Context) {
  constexpr int64_t Near = 256;
  bool OnlyEscapes = C.Used.Worst == Uses::Escape;
  if (A.From->Is != Origin::Constant || !A.IsExact)
    return A.IsTagged && OnlyEscapes;
  int64_t Value =
      llvm::SignExtend64(A.Offset, Context.getTypeSize(Context.VoidPtrTy));
  return Value > -Near && Value < (OnlyEscapes ? Near : 0);
}

/// A register's offset is chosen at run time, from the base of its block.
static bool indexesRegisters(const Address &A, const Conversion &C) {
  const RecordDecl *Block =
      A.From->Is == Origin::Pointer ? A.From->Type->getAsRecordDecl() : nullptr;
  if (!Block || Block->field_empty() || A.From->Alignment < C.Asked.Needed)
    return false;
  bool IsInMember = A.Trail && A.Trail->Does == Step::Offset &&
                    A.Trail->Previous &&
                    A.Trail->Previous->Does == Step::Member;
  return !IsInMember && (C.Asked.Type.isVolatileQualified() ||
                         Block->field_begin()->getType().isVolatileQualified());
}

/// An allocator that rounds the start of its pool has rounded its sizes too.
static bool carvesPool(const Address &A, const Conversion &C) {
  if (!C.Asked.Type->isRecordType())
    return false;
  for (const Step *S = A.Trail; S; S = S->Previous)
    if (S->Does == Step::Mask)
      return S->RoundsTo >= C.Asked.Needed;
  return false;
}

/// What \p Other, which comes out of the same field, says about \p A.
static bool vouchesFor(const Address &Other, const Address &A,
                       const Conversion &C, const ASTContext &Context) {
  // A driver tests a buffer when it accepts it, and its interrupt handler for
  // that mode trusts the handle.
  if (Other.WasTested && Other.alignment() >= C.Asked.Needed)
    return true;
  // A `void *` field holds one of several things, and this is the one.
  if (C.Asked.Type->isRecordType() && !Other.From->Type.isNull() &&
      Other.IsExact && Other.Offset == 0 &&
      Context.hasSameUnqualifiedType(Other.From->Type, C.Asked.Type))
    return true;
  // This file shows what goes into the field; that is judged on its own.
  return A.From->Decl == lastField(A) &&
         A.alignmentGiven(C.Asked.Needed) >= C.Asked.Needed;
}

namespace {

/// What a function does with one of its pointer parameters.
struct BufferUse {
  BufferUse(const ParmVarDecl &Buffer, Model &M);

  /// The types wider than a byte that it is converted to.
  llvm::SmallPtrSet<const Type *, 4> Views;
  bool IsTested = false;
  /// It is stepped or accessed in the type that it has.
  bool IsBytes = false;
  /// One of the views has a run-time index.
  bool IsArray = false;
};

} // namespace

BufferUse::BufferUse(const ParmVarDecl &Buffer, Model &M) {
  const auto *Function = cast<Decl>(Buffer.getDeclContext());
  auto &Body = M.get<Code>();
  for (const Stmt *S : Body.referencesTo(*Function, Buffer))
    for (bool IsViewed = false; (S = Body.parentOf(*Function, *S));) {
      const auto *Binary = dyn_cast<BinaryOperator>(S);
      const auto *Element = dyn_cast<ArraySubscriptExpr>(S);
      IsTested |= Binary && (Binary->getOpcode() == BO_And ||
                             Binary->getOpcode() == BO_Rem);
      IsBytes |= !IsViewed && (Element || isa<UnaryOperator>(S) ||
                               (Binary && !Binary->isComparisonOp()));
      IsArray |= Element && !Element->getIdx()->isEvaluatable(M.context());
      if (!isa<ParenExpr, CastExpr>(S) &&
          !(Binary && (Binary->isAdditiveOp() || Binary->isBitwiseOp())))
        break;
      QualType View = cast<Expr>(S)->getType()->getPointeeType();
      if (!View.isNull() && alignmentOf(View, M.context()) > 1) {
        Views.insert(View.getCanonicalType().getTypePtr());
        IsViewed = true;
      }
    }
}

/// Whether the function that \p From is a parameter of treats it as storage for
/// whichever type its caller has in mind, or tests it.
static bool knowsItsBuffer(const Origin &From, Model &M) {
  const auto *Buffer = dyn_cast_or_null<ParmVarDecl>(From.Decl);
  if (!Buffer || From.Is == Origin::Object)
    return false;
  BufferUse Use(*Buffer, M);
  if (From.Is == Origin::Opaque)
    return Use.IsTested || Use.Views.size() >= 3;
  // Older code says `char *` for `void *`.
  return Use.Views.size() >= 2 && Use.IsArray && !Use.IsBytes;
}

bool followsConvention(const Misalignment &Fault, const Conversion &C,
                       ArrayRef<Address> Addresses, Model &M) {
  const Address &A = Fault.At;
  if (isNoAddress(A, C, M.context()))
    return true;
  if (Fault.Is == Certainty::Certain)
    return false;
  if (const ValueDecl *Field = lastField(A))
    for (const Address &Other : Addresses)
      if (lastField(Other) == Field && Other.From->Decl != Field &&
          vouchesFor(Other, A, C, M.context()))
        return true;
  if (A.isMisaligned(C.Asked.Required) || A.WasTested)
    return false;
  return indexesRegisters(A, C) || carvesPool(A, C) ||
         knowsItsBuffer(*A.From, M);
}

} // namespace clang::embedded_align
