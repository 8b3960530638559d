#include "checks/policy/Verdict.h"
#include "checks/model/Types.h"
#include "checks/model/program/Placement.h"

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

void Verdict::revise(
    llvm::function_ref<std::optional<Certainty>(const Misalignment &)> Levels,
    llvm::Align Required) {
  llvm::erase_if(Faults, [&](Misalignment &Fault) {
    std::optional<Certainty> Is = Levels(Fault);
    Fault.Is = Is.value_or(Fault.Is);
    return !Is;
  });
  auto Sureness = [&](const Misalignment &Fault) {
    return std::tuple(Fault.Is, !Fault.At.NeedsUnseenWrite,
                      Fault.At.isMisaligned(Required),
                      Fault.At.From->Is == Origin::Object);
  };
  auto *Surest = llvm::max_element(Faults, [&](const auto &A, const auto &B) {
    return Sureness(A) < Sureness(B);
  });
  if (Surest != Faults.begin())
    std::swap(*Surest, Faults.front());
  // What has a witness is reported, and fixed, without what has none.
  if (!Faults.empty() && Faults.front().Is > Certainty::Assumed)
    llvm::erase_if(Faults, [](const Misalignment &Fault) {
      return Fault.Is == Certainty::Assumed;
    });
}

bool mayBeShown(Address A, const Demand &Asked, Model &M) {
  A.IsDoubtful = false;
  return levelOf(A, Asked, M) > Certainty::Assumed;
}

Verdict judge(AddressQuery Addresses, const Demand &Asked, Model &M) {
  Verdict Found;
  Found.AlwaysFaults = true;
  AddressSet All =
      Addresses([&](const Address &A) { return mayBeShown(A, Asked, M); });
  for (Address &A : All) {
    if (std::optional<Address> Linked = asLinked(A, M);
        Linked && Linked->isMisaligned(Asked.Needed) &&
        levelOf(A, Asked, M) == Certainty::Possible)
      A = *Linked;
    Found.Faults.push_back({A, Certainty::Assumed});
    Found.AlwaysFaults &= A.isMisaligned(Asked.Required);
  }
  Found.revise(
      [&](const Misalignment &F) {
        std::optional<Certainty> Is = levelOf(F.At, Asked, M);
        auto Outweighs = [&](const Address &Other) {
          return isKeptBesideTested(F.At, Other);
        };
        return Is && any_of(All, Outweighs) ? Certainty::Assumed : Is;
      },
      Asked.Required);
  return Found;
}

Verdict judge(const Demand &Asked, Model &M) {
  return judge(
      [&](AddressAnalysis::Interest Matters) {
        return Asked.analysis(M).asPointer(Asked.At, Matters);
      },
      Asked, M);
}

} // namespace clang::embedded_align
