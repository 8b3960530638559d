#include "checks/model/device/DeviceFaults.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/device/Copies.h"

#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Where several rules are broken, the first has the finding.
constexpr Rule Rules[] = {findSideEffect, findBitFieldWrite, findCopy,
                          findPackedVolatile, findWrongWidth};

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

bool DeviceFaults::canBeFaultyVolatile(const Access &Use,
                                       const AccessPath &Path) {
  const Settings &Options = M.settings();
  QualType Type = Use.Object->getType();
  if (Path.bitField() || Options.Device || !Options.Regions.empty() ||
      !Options.WriteOneToClear.empty())
    return true;
  const Core &On = M.get<Target>().core();
  if (Expr::EvalResult Base;
      On.IsCortexM && Use.Does == Access::Modify && Path.startsAtInteger() &&
      Path.Root->IgnoreParenCasts()->EvaluateAsInt(Base, M.context())) {
    uint64_t At = Base.Val.getInt().getLimitedValue();
    if (At == NvicBase || clearsInterrupts(At))
      return true;
  }
  uint64_t Bytes = M.get<Target>().sizeOf(Type);
  if (Bytes > On.WordBytes ||
      assumedAlignment(Path, M.context()).alignment() < Bytes ||
      llvm::any_of(Path.Links, std::mem_fn(&PathLink::converts)))
    return true;
  // A narrow access may be to a lane, or to the word-only system space.
  return Bytes < On.BusBytes &&
         (!Path.lastField() || (On.IsBaseline && Path.startsAtInteger()));
}

/// Without an owner, any element of an array may be copied in a loop.
bool DeviceFaults::canBeFaulty(const Access &Use) {
  QualType Type = Use.Object->getType();
  if (!hasLayout(Type) || Type->isAtomicType())
    return false;
  AccessPath Path = pathOf(*Use.Object, M.context());
  if (Type.isVolatileQualified() && underAligningPacking(Path, Type, M))
    return true;
  if (const VarDecl *Variable = Path.variable())
    if (!M.get<DeviceMap>().mayBeLinkerSymbol(*Variable))
      return false;
  // Without a volatile type, only a constant address makes a device.
  if (Use.Operation.Owner && !Path.anyType(holdsVolatile) &&
      !M.get<AddressAnalysis>().canBeConstant(*Use.Operation.Owner))
    return false;
  if (Type->isRecordType() || !accessAt(Use.Operation))
    return true;
  if (Type.isVolatileQualified())
    return canBeFaultyVolatile(Use, Path);
  return Path.startsAtInteger() ||
         (Path.bitField() && Use.Does != Access::Read) ||
         underAligningPacking(Path, Type, M) ||
         (walksArray(Path) &&
          (!Use.Operation.Owner || copiesInLoop(Use, Path, M)));
}

ArrayRef<const Expr *> DeviceFaults::suspectsIn(const Decl &Owner) {
  if (std::exchange(LastOwner, &Owner) == &Owner)
    return Suspects;
  Suspects.clear();
  for (const Expr *Operation : M.get<Code>().operationsOf(Owner))
    if (!isa<MemberExpr>(Operation) &&
        llvm::any_of(accessesOf({nullptr, Operation}),
                     [&](const Access &Use) { return canBeFaulty(Use); }))
      Suspects.push_back(Operation);
  return Suspects;
}

/// Whether \p Owner is part of an atomics library, whose `volatile` pointers
/// are to memory that it has locked.
static bool implementsAtomics(const Decl &Owner) {
  const IdentifierInfo *Name = cast<NamedDecl>(Owner).getIdentifier();
  return Name && (Name->getName().starts_with("__atomic_") ||
                  Name->getName().starts_with("__sync_"));
}

SmallVector<PlacedAccess, 1> DeviceFaults::place(const Access &Use) {
  const Core &On = M.get<Target>().coreOf(Use.Operation.Owner);
  AccessPath Path = pathOf(*Use.Object, M.context());
  bool IsCall = !accessAt(Use.Operation);
  QualType Type = Use.Object->getType();
  // Without an address, only a copy or a volatile access suggests a device.
  bool TypesAreEvidence =
      (IsCall || Type->isRecordType() || Type.isVolatileQualified()) &&
      !implementsAtomics(*Use.Operation.Owner);
  SmallVector<PlacedAccess, 1> All;
  for (const Address &At : M.get<AddressAnalysis>().of(Use.object())) {
    PlacedAccess A{Use, Path, At, &On, M.get<DeviceMap>().placeOf(At, Path)};
    if (A.Device && !A.Device->Address && !TypesAreEvidence)
      A.Device.reset();
    if (!A.Device && !A.isVolatile())
      continue;
    if (!IsCall)
      A.Emitted = lower(Use, Path, At, M);
    if (A.Device && !A.Emitted.empty())
      A.Reaches = M.get<Registers>().find(Path, Type, At, *A.Device);
    All.push_back(std::move(A));
  }
  return All;
}

std::unique_ptr<Diagnosis> DeviceFaults::diagnose(const Access &Use) {
  SmallVector<PlacedAccess, 1> Placed = place(Use);
  for (Rule Next : Rules) {
    std::unique_ptr<Diagnosis> Surest;
    for (const PlacedAccess &A : Placed)
      if (std::optional<Fault> Found = Next(A, M);
          Found && (!Surest || Found->Is > Surest->What.Is))
        Surest = std::make_unique<Diagnosis>(Diagnosis{Next, A, *Found});
    if (Surest)
      return Surest;
  }
  return nullptr;
}

const Diagnosis *DeviceFaults::at(Site Operation) {
  if (auto Found = Known.find(Operation.E); Found != Known.end())
    return Found->second.get();
  std::unique_ptr<Diagnosis> Found;
  for (const Access &Use : accessesOf(Operation))
    if (!Found && canBeFaulty(Use))
      Found = diagnose(Use);

  // A copy from one device to another is one fault, which the write has.
  if (Found && Found->Broken == findCopy && isa<CastExpr>(Operation.E))
    if (const Expr *Write = assignmentFrom(Operation, M))
      if (const Diagnosis *Other = at(Operation.at(Write));
          Other && Other->Broken == findCopy)
        Found.reset();
  return (Known[Operation.E] = std::move(Found)).get();
}

} // namespace clang::embedded_align
