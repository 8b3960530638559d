#include "checks/policy/ConversionFaults.h"
#include "checks/model/Types.h"
#include "checks/model/address/AddressTests.h"
#include "checks/model/pointer/Conversions.h"
#include "clang/AST/ASTContext.h"

using llvm::Align;

namespace clang::embedded_align {

/// `NULL` and peripheral macros are most of C's conversions, and need no flow.
static bool isAlignedConstant(const Expr &E, Align Required,
                              const ASTContext &Context) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E);
      Cast && Cast->getCastKind() == CK_NullToPointer)
    return true;
  Expr::EvalResult Folded;
  return E.getType()->isIntegerType() && E.isPRValue() &&
         E.EvaluateAsInt(Folded, Context) &&
         Folded.Val.getInt().countr_zero() >= Log2(Required);
}

/// Whether \p Later can be what \p Earlier has become.
static bool mayDescendFrom(const Address &Later, const Address &Earlier) {
  // Integers get their origin anew from each conversion, and an untyped address
  // from the struct whose member it leads to.
  return Later.From == Earlier.From || Later.HasOtherOrigins ||
         Earlier.HasOtherOrigins ||
         (!Later.From->Decl && Later.From->Is != Origin::Object &&
          (Earlier.From->Is == Origin::Opaque ||
           Earlier.From->Is == Origin::Constant));
}

void holdToAccesses(Verdict &Found, const Uses &Used, Demand Asked, Model &M) {
  if (Found.Faults.empty())
    return;
  bool HasWitness = Found.Faults.front().Is > Certainty::Assumed;
  Asked.DefersToClaims = false;
  struct Reach {
    const Uses::Spot &Place;
    /// Nothing if the access has the very addresses of the conversion.
    std::optional<Verdict> There;
  };
  SmallVector<Reach, 4> Reached;
  for (const Uses::Spot &Place : Used.Places) {
    Reach &Next = Reached.emplace_back(Reach{Place, std::nullopt});
    // Without a witness to refute, only a test of the address can tell more.
    const auto *Function = dyn_cast_or_null<FunctionDecl>(Place.Pointer.Owner);
    if (!Function ||
        (!HasWitness && !M.get<AddressTests>().areIn(*Function, false)))
      continue;
    Demand Own = Asked;
    Own.Required = std::min(Asked.Required, Place.Trusted);
    Own.Needed = std::min(Asked.Needed, Own.Required);
    Next.There = judge(
        [&](AddressAnalysis::Interest Matters) {
          return Asked.analysis(M).asPointer(Place.Pointer, Matters);
        },
        Own, M);
  }
  Found.revise(
      [&](const Misalignment &Fault) {
        std::optional<Certainty> Worst;
        for (const auto &[Place, There] : Reached) {
          if (!Place.IsAccess && isNoAddress(Fault.At, Asked))
            continue;
          std::optional Limit =
              std::min(Fault.Is, Place.IsAccess ? Certainty::Certain
                                                : Certainty::Possible);
          if (!There)
            Worst = std::max(Worst, Limit);
          else
            for (const Misalignment &Later : There->Faults)
              if (mayDescendFrom(Later.At, Fault.At))
                Worst = std::max(Worst, std::min(Limit, {Later.Is}));
        }
        return Worst;
      },
      Asked.Required);
}

bool Conversion::isTolerated(const Address &A) const {
  // Device memory refuses an unaligned access on every core.
  bool MayBeDevice = A.From->Is == Origin::Constant ||
                     (Asked.usage().IsRegister && A.From->Is != Origin::Object);
  return A.alignment() >= Used.Needed && !MayBeDevice &&
         llvm::all_of(Used.Places, std::mem_fn(&Uses::Spot::IsAccess));
}

std::unique_ptr<Conversion> ConversionFaults::examine(Site S, bool IsLocal) {
  ASTContext &Context = M.context();
  const Expr *Operand = convertedOperand(*S.E, Context);
  if (!Operand)
    return nullptr;
  QualType Type = objectType(*S.E);
  Align Required = alignmentOf(Type, Context);
  if (isAlignedConstant(*Operand, Required, Context))
    return nullptr;

  // The uses are followed only if the worst that they could be is a fault.
  Demand Asked{S.at(Operand),           Type,   Required, Required,
               /*IsWalked=*/true,
               /*DefersToClaims=*/true, IsLocal};
  bool ShowsAll =
      IsLocal || M.settings().MinimumCertainty == Certainty::Assumed;
  if (none_of(Asked.analysis(M).asPointer(
                  Asked.At, [](const Address &) { return false; }),
              [&](const Address &A) {
                return ShowsAll ? levelOf(A, Asked, M).has_value()
                                : mayBeShown(A, Asked, M);
              }) ||
      isInnerCast(S, M))
    return nullptr;

  Uses Used = M.get<PointerUses>().of(S, Type);
  // A supplier is at fault on any core if its address is known to be wrong.
  if (!IsLocal)
    Asked.Needed = std::min(Required, Used.Needed);
  Asked.IsWalked = Used.IsWalked;
  Asked.IsAccessed = any_of(Used.Places, std::mem_fn(&Uses::Spot::IsAccess));
  Verdict Found = judge(Asked, M);
  Found.revise(
      [&](const Misalignment &Fault) {
        return Fault.At.promised() < Used.Trusted ? std::optional(Fault.Is)
                                                  : std::nullopt;
      },
      Required);
  holdToAccesses(Found, Used, Asked, M);
  Conversion C{std::move(Found), S, Operand, Asked, std::move(Used)};
  C.revise(
      [&](const Misalignment &Fault) -> std::optional<Certainty> {
        if (Fault.packedMember() || !C.isTolerated(Fault.At))
          return Fault.Is;
        // Nothing is asked of its suppliers.
        return IsLocal ? std::nullopt : std::optional(Certainty::Assumed);
      },
      Required);
  return C.Faults.empty() ? nullptr
                          : std::make_unique<Conversion>(std::move(C));
}

const Conversion *ConversionFaults::at(Site S) {
  auto [Found, IsNew] = Known.try_emplace({S.Owner, S.E});
  if (IsNew)
    Found->second = examine(S, /*IsLocal=*/false);
  return Found->second.get();
}

} // namespace clang::embedded_align
