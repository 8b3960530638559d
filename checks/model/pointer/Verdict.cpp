#include "checks/model/pointer/Verdict.h"
#include "checks/model/Types.h"
#include "checks/model/address/Cell.h"
#include "checks/model/lowering/Packing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

namespace clang::embedded_align {

const Step *Misalignment::packedMember() const {
  const Step *Innermost = nullptr;
  for (const Step *S = At.Trail; S; S = S->Previous) {
    if (S->Does != Step::Member) {
      Innermost = S->Does == Step::Offset ? Innermost : nullptr;
      continue;
    }
    // The member of a member that is packed is packed too.
    Innermost = Innermost ? Innermost : S;
    if (packsMember(*cast<FieldDecl>(S->Decl)))
      return Innermost;
  }
  return nullptr;
}

bool isLinkerSymbol(const Origin &From) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(From.Decl);
  if (From.Is != Origin::Object || !Variable || Variable->hasDefinition())
    return false;
  // `extern char rx[];` is as often another file's array. Linker scripts keep
  // to reserved names, or the program declares a lone byte to take its address.
  QualType Type = Variable->getType();
  StringRef Name = Variable->getIdentifier() ? Variable->getName() : "";
  return Name.starts_with("_") || Name.contains('$') ||
         (!Type->isArrayType() &&
          (Type->isIncompleteType() || Type->isCharType()));
}

/// Whether \p Outer has a \p Inner at \p Offset, as a member at any depth.
static bool holdsAt(QualType Outer, int64_t Offset, QualType Inner,
                    const ASTContext &Context, unsigned &Fuel) {
  std::optional<int64_t> Size = sizeOf(Outer, Context);
  if (Offset < 0 || (Size && *Size && Offset >= *Size) || !Fuel)
    return false;
  --Fuel;
  if (Offset == 0 && Context.hasSameUnqualifiedType(Outer, Inner))
    return true;
  if (const ArrayType *Array = Context.getAsArrayType(Outer)) {
    int64_t Stride = sizeOf(Array->getElementType(), Context).value_or(0);
    return Stride && holdsAt(Array->getElementType(), Offset % Stride, Inner,
                             Context, Fuel);
  }
  const RecordDecl *Record = Outer->getAsRecordDecl();
  return Record && Record->isCompleteDefinition() &&
         any_of(Record->fields(), [&](const FieldDecl *Field) {
           return holdsAt(Field->getType(), Offset - offsetOf(*Field), Inner,
                          Context, Fuel);
         });
}

/// Whether \p A steps back from a part of a \p Type to the whole, as
/// `container_of` does, or from a payload to the header before it.
static bool recoversObject(const Address &A, QualType Type,
                           const ASTContext &Context) {
  if (!A.IsExact || A.Offset > 0 || !Type->isRecordType())
    return false;
  if (A.From->Is == Origin::Opaque)
    return true;
  if (A.From->Is != Origin::Pointer)
    return false;
  // Any buffer starts with a byte.
  if (A.Offset == 0 && A.From->Alignment == 1 && !A.From->Type->isRecordType())
    return false;
  unsigned Fuel = 1000;
  return holdsAt(Type, -A.Offset, A.From->Type, Context, Fuel) ||
         (-A.Offset >= sizeOf(Type, Context) && A.Offset != 0 &&
          isAligned(alignmentOf(Type, Context), A.Offset));
}

/// Whether anything speaks against an address of unknown remainder.
static bool hasEvidence(const Address &A, const Demand &Asked) {
  const Origin &From = *A.From;
  bool IsUntyped = From.Is == Origin::Opaque || From.Is == Origin::Constant ||
                   isLinkerSymbol(From) ||
                   (From.Is == Origin::Allocation && From.Alignment == 1);
  if (!IsUntyped)
    return true;
  // Whoever supplies an untyped address aligns it for the object that is there.
  if (A.IsExact && !isAligned(Asked.Needed, A.Offset))
    return true;
  // But a `void *` buffer that is walked as an array may start anywhere.
  return isa_and_nonnull<ParmVarDecl>(From.Decl) &&
         (Asked.IsWalked || !A.IsExact) && Asked.Type->isArithmeticType() &&
         !Asked.Type.isVolatileQualified();
}

static std::optional<Certainty> judge(const Address &A, const Demand &Asked,
                                      bool GaveUp, const ASTContext &Context) {
  if (A.alignment() >= Asked.Required || A.From->Is == Origin::Number)
    return std::nullopt;
  if (A.isMisaligned(Asked.Required))
    return A.IsDoubtful ? Certainty::Possible : Certainty::Certain;
  if (A.alignmentGiven(A.From->Alignment) >= Asked.Needed)
    return std::nullopt;
  if (GaveUp ||
      (!recoversObject(A, Asked.Type, Context) && hasEvidence(A, Asked)))
    return Certainty::Possible;
  return std::nullopt;
}

SmallVector<Misalignment, 1> judge(ArrayRef<Address> Addresses,
                                   const Demand &Asked,
                                   const ASTContext &Context) {
  // An address that was not followed must not look clean. Every recursion ends
  // at the limit, though, and its base cases speak for it.
  bool GaveUp =
      all_of(Addresses, [](const Address &A) { return A.From->GaveUp; });
  SmallVector<Misalignment, 1> Found;
  for (const Address &A : Addresses)
    if (std::optional<Certainty> Is = judge(A, Asked, GaveUp, Context))
      Found.push_back({A, *Is});
  auto Sureness = [&](const Misalignment &Fault) {
    return std::tuple(Fault.Is, Fault.At.isMisaligned(Asked.Required),
                      Fault.At.From->Is == Origin::Object);
  };
  auto *Surest = llvm::max_element(Found, [&](const auto &A, const auto &B) {
    return Sureness(A) < Sureness(B);
  });
  if (Surest != Found.begin())
    std::swap(*Surest, Found.front());
  return Found;
}

} // namespace clang::embedded_align
