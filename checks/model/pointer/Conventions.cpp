#include "checks/model/pointer/Conventions.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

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

bool followsConvention(const Misalignment &Fault, const Conversion &C,
                       ArrayRef<Address> Addresses, Model &M) {
  const Address &A = Fault.At;
  if (isNoAddress(A, C, M.context()))
    return true;
  if (Fault.Is == Certainty::Certain)
    return false;
  if (followsConventionOfMemory(A, C, Addresses, M) ||
      followsConventionOfBuffers(A, C, M))
    return true;
  return !A.isMisaligned(C.Asked.Required) && !A.WasTested &&
         (indexesRegisters(A, C) || carvesPool(A, C));
}

} // namespace clang::embedded_align
