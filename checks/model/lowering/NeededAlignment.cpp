#include "checks/model/lowering/NeededAlignment.h"
#include "checks/model/Types.h"
#include "checks/model/lowering/FpuValues.h"
#include "checks/model/lowering/Neighbours.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"

using llvm::Align;

namespace clang::embedded_align {

Align NeededAlignment::of(QualType Type, const Decl *Owner) {
  ASTContext &Context = M.context();
  Type = Context.getBaseElementType(Type);
  if (!hasLayout(Type))
    return Align(1);
  if (Type->isAtomicType())
    return alignmentOf(Type, Context);
  auto &Cores = M.get<Target>();
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return Cores.alignmentNeeded(
        Type->isReferenceType() ? Context.VoidPtrTy : Type, Owner);

  const Core &On = Cores.coreOf(Owner);
  if (auto Known = Records.find({Record, &On}); Known != Records.end())
    return Known->second;
  Align Own = alignmentOf(Type, Context);
  // A copy moves words whatever the members are.
  Align Needed = On.IsStrict ? Align(On.WordBytes) : Align(1);
  if (sizeOf(Type, Context) >= 2 * On.WordBytes && Own >= On.MultiWordAlignment)
    Needed = std::max(Needed, On.MultiWordAlignment);
  for (const FieldDecl *Field : Record->fields())
    Needed = std::max(Needed, of(Field->getType(), Owner));
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      Needed = std::max(Needed, of(Base.getType(), Owner));
  return Records[{Record, &On}] = std::min(Needed, Own);
}

/// Whether \p Call, to `memcpy` or its kin, may cover \p Bytes or more.
static bool mayCover(const CallExpr &Call, uint64_t Bytes,
                     const ASTContext &Context) {
  Expr::EvalResult Length;
  return Call.getNumArgs() < 3 ||
         !Call.getArg(2)->EvaluateAsInt(Length, Context) ||
         Length.Val.getInt().uge(Bytes);
}

Need NeededAlignment::ofOptimised(const PointerAccess &Use, const Core &On) {
  ASTContext &Context = M.context();
  bool IsWord = Use.Trusted >= On.MultiWordAlignment;
  Need MultiWord{On.MultiWordAlignment, Need::MultiWord};
  if (Use.Does == PointerAccess::Copy)
    return IsWord && mayCover(*cast<CallExpr>(Use.At.E),
                              uint64_t(2) * On.WordBytes, Context)
               ? MultiWord
               : Need();
  std::optional<Access> Spelled =
      Use.Does == PointerAccess::Escape ? std::nullopt : accessAt(Use.At);
  if (!Spelled)
    return {};
  if (IsWord && Use.Type->isIntegerType() && passesThroughFpu(*Spelled, M))
    return {Align(4), Need::Fpu};

  auto &Built = M.get<Target>();
  bool HasVectors = On.Vectors && Built.vectorises(Use.At.Owner);
  if (!IsWord && !HasVectors)
    return {};
  Neighbourhood Around = neighbourhoodOf(*Spelled, M);
  if (!Use.Type.isVolatileQualified()) {
    // NEON's plain vld1 takes any address. A loop can also get the forms that
    // move one lane, and those state its alignment.
    if (HasVectors &&
        (Around.MovesInLoop || (On.Vectors == Core::Helium && Around.Run >= 4)))
      return {std::min(Use.Trusted, Align(4)), Need::Vector};
    bool IsUnrolled = Around.StepsInLoop &&
                      (Around.IsCounted || Built.widensLoops(Use.At.Owner));
    if (IsWord && (Around.Run > 1 || IsUnrolled))
      return MultiWord;
  }
  // `ldm r0!, {r1}` is half as long as `ldr r1, [r0], #4`.
  if (IsWord && On.IsThumb && Around.Advances &&
      Built.minimisesSize(Use.At.Owner))
    return {Align(4), Need::Advancing};
  return {};
}

Need NeededAlignment::of(const PointerAccess &Use) {
  Need Plain{std::min(of(Use.Type, Use.At.Owner), Use.Trusted)};
  const Core &On = M.get<Target>().coreOf(Use.At.Owner);
  if (Plain.Alignment >= std::min(Use.Trusted, On.MultiWordAlignment))
    return Plain;
  Need Optimised = ofOptimised(Use, On);
  return Optimised.Alignment > Plain.Alignment ? Optimised : Plain;
}

} // namespace clang::embedded_align
