#include "checks/model/device/rules/DeviceFaults.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/device/rules/Copies.h"
#include "checks/model/device/rules/DeviceRam.h"
#include "checks/model/program/Placement.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Where several rules are broken, the first has the finding.
constexpr const DeviceRule *Rules[] = {&SideEffectRule, &BitFieldWriteRule,
                                       &CopyRule, &PackedVolatileRule,
                                       &AccessWidthRule};

/// The accesses that \p Operation makes, its write first.
static SmallVector<Access, 2> accessesOf(Site Operation) {
  std::optional<Access> Own = accessAt(Operation);
  if (!Own)
    return accessesOfLibraryCall(Operation);
  SmallVector<Access, 2> All = {*Own};
  // C++ has no read of its own for the right side of a struct assignment.
  if (isa<CallExpr>(Operation.E))
    if (const Expr *Source = Own->Value->IgnoreParenImpCasts();
        Source->isGLValue())
      All.push_back({Access::Read, Operation, Source});
  return All;
}

/// Whether \p A stays within a variable that is in ordinary memory.
static bool isInOrdinaryVariable(const SpelledAccess &A, Model &M) {
  const VarDecl *Variable = A.Path.variable();
  return Variable && !M.get<DeviceMap>().mayBeLinkerSymbol(*Variable) &&
         !linkedAddress(*Variable, M);
}

/// Without a volatile type, only a constant address makes a device.
static bool canShowDevice(const SpelledAccess &A, Model &M) {
  return A.isVolatile() || A.Path.anyType(holdsVolatile) ||
         M.get<AddressAnalysis>().canBeConstant(*A.Use.Operation.Owner);
}

/// Whether some address would make \p A break a rule.
static bool isSuspect(const SpelledAccess &A, Model &M) {
  if (!hasLayout(A.type()) || A.type()->isAtomicType())
    return false;
  bool IsOrdinary = isInOrdinaryVariable(A, M);
  return llvm::any_of(Rules, [&](const DeviceRule *Rule) {
    auto Objects = [&] {
      return Rule->Covers(A, M) && (!Rule->Suspects || Rule->Suspects(A, M));
    };
    return Rule->Holds == DeviceRule::Anywhere
               ? Objects()
               : !IsOrdinary && Objects() && canShowDevice(A, M);
  });
}

/// What \p Rule finds wrong with \p A.
static std::optional<Fault> apply(const DeviceRule &Rule, const PlacedAccess &A,
                                  Model &M) {
  if ((Rule.Holds == DeviceRule::OnDevices && !A.Device) || !Rule.Covers(A, M))
    return std::nullopt;
  std::optional<Fault> Found = Rule.Judge(A, M);
  return Found && isHarmlessInDeviceRam(A, Rule, *Found, M) ? std::nullopt
                                                            : Found;
}

ArrayRef<const Expr *> DeviceFaults::suspectsIn(const Decl &Owner) {
  if (std::exchange(LastOwner, &Owner) == &Owner)
    return Suspects;
  Suspects.clear();
  auto IsSuspect = [&](const Access &Use) {
    return isSuspect({Use, M.context()}, M);
  };
  for (const Expr *Operation : M.get<Code>().operationsOf(Owner))
    if (!isa<MemberExpr>(Operation) &&
        llvm::any_of(accessesOf({&Owner, Operation}), IsSuspect))
      Suspects.push_back(Operation);
  return Suspects;
}

/// Whether \p Owner is part of an atomics library, whose `volatile` pointers
/// are to memory that it has locked.
static bool implementsAtomics(const Decl &Owner) {
  const IdentifierInfo *Name = cast<NamedDecl>(Owner).getIdentifier();
  return Name && (Name->getName().ltrim('_').starts_with("atomic_") ||
                  Name->getName().starts_with("__sync_"));
}

SmallVector<PlacedAccess, 1> DeviceFaults::place(const Access &Use) {
  return placeAt(M.get<AddressAnalysis>().of(Use.object()), {Use, M.context()});
}

SmallVector<PlacedAccess, 1>
DeviceFaults::placeAt(ArrayRef<Address> Addresses,
                      const SpelledAccess &Spelled) {
  const auto &[Use, Path, IsCall] = Spelled;
  const Core &On = M.get<Target>().coreOf(Use.Operation.Owner);
  // Without an address, only a copy or a volatile access suggests a device.
  bool TypesAreEvidence = (Spelled.isCopy() || Spelled.isVolatile()) &&
                          !implementsAtomics(*Use.Operation.Owner);
  SmallVector<PlacedAccess, 1> All;
  for (const Address &At : Addresses) {
    PlacedAccess A{Spelled, At, &On, M.get<DeviceMap>().placeOf(At, Path)};
    if (A.Device && !A.Device->Address && !TypesAreEvidence)
      A.Device.reset();
    if (!A.Device && !A.isVolatile())
      continue;
    if (!IsCall)
      A.Emitted = lower(Use, Path, At, M);
    if (A.Device && !A.Emitted.empty())
      A.Reaches = M.get<Registers>().find(Path, A.type(), At, *A.Device);
    All.push_back(std::move(A));
  }
  return All;
}

std::unique_ptr<Diagnosis> DeviceFaults::judge(ArrayRef<PlacedAccess> Placed) {
  std::unique_ptr<Diagnosis> Surest;
  for (const DeviceRule *Next : Rules) {
    for (const PlacedAccess &A : Placed)
      if (std::optional<Fault> Found = apply(*Next, A, M);
          Found && (!Surest || Found->Is > Surest->What.Is))
        Surest = std::make_unique<Diagnosis>(Diagnosis{Next, A, *Found});
    // What is only assumed must not hide a fault that has a witness.
    if (Surest && Surest->What.Is > Certainty::Assumed)
      break;
  }
  return Surest;
}

std::unique_ptr<Diagnosis> DeviceFaults::diagnose(const Access &Use) {
  SpelledAccess A(Use, M.context());
  if (!isSuspect(A, M))
    return nullptr;
  // An address that is spelled out can clear the access. A fault still takes
  // the analysis, which knows whether the code runs.
  if (A.isVolatile() && !A.Path.isIndexed())
    if (std::optional<uint64_t> At = A.Path.constantAddress(M.context()))
      if (const Origin Constant{Origin::Constant};
          !judge(placeAt(addressAt(Constant, *At), A)))
        return nullptr;
  return judge(place(Use));
}

const Diagnosis *DeviceFaults::at(Site Operation) {
  if (auto Found = Known.find(Operation.E); Found != Known.end())
    return Found->second.get();
  std::unique_ptr<Diagnosis> Found;
  for (const Access &Use : accessesOf(Operation))
    if (!Found || Found->What.Is == Certainty::Assumed)
      if (std::unique_ptr<Diagnosis> Next = diagnose(Use);
          Next && (!Found || Next->What.Is > Found->What.Is))
        Found = std::move(Next);

  // A copy from one device to another is one fault, which the write has.
  if (Found && Found->Broken == &CopyRule && isa<CastExpr>(Operation.E))
    if (const Expr *Write = assignmentFrom(Operation, M))
      if (const Diagnosis *Other = at(Operation.at(Write));
          Other && Other->Broken == &CopyRule &&
          Other->What.Is >= std::min(Found->What.Is, Certainty::Possible))
        Found.reset();
  return (Known[Operation.E] = std::move(Found)).get();
}

} // namespace clang::embedded_align
