#include "checks/model/device/DeviceMap.h"
#include "checks/model/Target.h"
#include "checks/model/device/RegisterSigns.h"
#include "checks/model/device/SystemSpace.h"
#include "checks/model/device/table/RegisterTable.h"
#include "checks/model/program/Placement.h"
#include "checks/svd/Svd.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Addresses this close to either end of a 32-bit space are members of a null
/// pointer, or error values such as `(void *)-1`.
constexpr uint64_t SentinelBytes = 0x1000;

/// Cortex-M has its flash and its SRAM below this address.
constexpr uint64_t FirstCortexMPeripheral = 0x40000000;

/// The Device ranges of the default memory map of Cortex-M.
static std::vector<Region> cortexMRegions(const Core &On) {
  // Without the Main Extension, the private peripheral bus takes only words.
  Region PrivatePeripherals{SystemSpace::First, SystemSpace::Last, true,
                            On.IsBaseline ? 4U : 1U | 2U | 4U};
  return {{FirstCortexMPeripheral, 0x5FFFFFFF},
          {0xA0000000, 0xFFFFFFFF - SentinelBytes},
          PrivatePeripherals};
}

DeviceMap::DeviceMap(Model &M) : M(M) {
  if (const Core &On = M.get<Target>().core(); On.IsCortexM)
    Regions = cortexMRegions(On);
  llvm::append_range(Regions, M.get<RegisterTable>().regions());
  llvm::append_range(Regions, M.settings().Regions);
}

bool holdsVolatile(QualType Type) {
  if (Type.isVolatileQualified())
    return true;
  const RecordDecl *Record = recordIn(Type);
  if (!Record)
    return false;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  // Clang does not pass the flag up through an array of structs.
  return Record->hasVolatileMember() ||
         llvm::any_of(Record->fields(),
                      [](const FieldDecl *Field) {
                        const RecordDecl *Inner = recordIn(Field->getType());
                        return Inner && Inner->hasVolatileMember();
                      }) ||
         (Class && !Class->forallBases([](const CXXRecordDecl *Base) {
           return !Base->hasVolatileMember();
         }));
}

bool DeviceMap::isRegisterBlock(QualType Type, bool ArraysAreGaps) {
  if (Type.isVolatileQualified())
    return true;
  if (!holdsVolatile(Type))
    return false;
  const RecordDecl *Record = recordIn(Type);
  auto [Known, IsNew] = VolatileBlocks.try_emplace({Record, ArraysAreGaps});
  if (IsNew)
    Known->second = llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
      return Record->isUnion() || holdsVolatile(Field->getType()) ||
             isFiller(*Field) ||
             (ArraysAreGaps && Field->getType()->isArrayType());
    });
  return Known->second;
}

bool DeviceMap::mayBeLinkerSymbol(const VarDecl &Variable) const {
  QualType Type = Variable.getType();
  if (!Variable.hasExternalStorage() ||
      Variable.hasDefinition() != VarDecl::DeclarationOnly ||
      Type->isScalarType())
    return false;
  // A few flags that another file defines are too small to be a peripheral.
  return !hasLayout(Type) ||
         M.get<Target>().sizeOf(Type) >= M.get<Target>().core().BusBytes;
}

std::optional<uint64_t>
DeviceMap::addressOfSymbol(const VarDecl &Variable) const {
  const Svd *Device = M.settings().Device.get();
  if (Device && Variable.getIdentifier() && mayBeLinkerSymbol(Variable) &&
      holdsVolatile(Variable.getType()))
    for (const SvdPeripheral &Next : Device->Peripherals)
      if (Next.Name == Variable.getName())
        return Next.Address;
  return std::nullopt;
}

std::optional<DevicePlace>
DeviceMap::placeBesideRegisters(uint64_t Address) const {
  // Arm has fixed where the devices are.
  if (const Core &On = M.get<Target>().core(); On.IsCortexM && !On.IsDesktop)
    return std::nullopt;
  const auto *Register = M.get<RegisterBlocks>().beside(Address);
  if (!Register || !placeOfConstant(Register->first, /*IsVolatile=*/true))
    return std::nullopt;
  return DevicePlace{Certainty::Possible, Address, nullptr, Register};
}

std::optional<DevicePlace> DeviceMap::placeOfConstant(uint64_t Address,
                                                      bool IsVolatile) const {
  unsigned PointerBits = M.context().getTypeSize(M.context().VoidPtrTy);
  DevicePlace Found{Certainty::Certain,
                    Address & llvm::maskTrailingOnes<uint64_t>(PointerBits)};
  for (const Region &Range : Regions)
    if (Range.contains(*Found.Address))
      Found.In = &Range;
  if (Found.In)
    return Found.In->IsDevice ? std::optional(Found) : std::nullopt;
  if (const Svd *Device = M.settings().Device.get();
      Device && Device->covers(*Found.Address))
    return Found;
  if (PointerBits >= 32 && *Found.Address < SentinelBytes)
    return std::nullopt;
  // A small core has its RAM and its registers in one block.
  if (!IsVolatile)
    return PointerBits >= 32 ? placeBesideRegisters(*Found.Address)
                             : std::nullopt;
  if (const Core &On = M.get<Target>().core();
      On.IsCortexM && !On.IsDesktop && *Found.Address < FirstCortexMPeripheral)
    Found.Is = Certainty::Assumed;
  return Found;
}

QualType DeviceMap::volatileBlock(const Origin &From, const AccessPath &Path) {
  // A ring buffer is a plain array beside volatile indexes, and is copied.
  bool ArraysAreGaps =
      Path.anyType([](QualType Type) { return Type.isVolatileQualified(); });
  auto IsBlock = [&](QualType Type) {
    return isRegisterBlock(Type, ArraysAreGaps);
  };
  // The path can start at a pointer into the middle of a driver's state.
  if (recordIn(From.Type) && holdsVolatile(From.Type) && !IsBlock(From.Type))
    return {};
  for (const PathLink &Link : Path.Links)
    if (Link.Field)
      return IsBlock(Path.typeBefore(Link)) ? Path.typeBefore(Link)
                                            : QualType();
  for (const PathLink &Link : llvm::reverse(Path.Links))
    if (IsBlock(Link.Type))
      return Link.Type;
  return IsBlock(Path.RootType) ? Path.RootType : QualType();
}

/// Whether \p At starts from a value such as 0xdeadbeef, which a pointer holds
/// while it is not in use. A device's memory starts at a whole word.
static bool isPoison(const Address &At, const ASTContext &Context) {
  if (At.From->Foreign)
    return At.From->Foreign->Value % 4;
  Expr::EvalResult Start;
  return At.IsDoubtful && At.From->E && !At.From->E->containsErrors() &&
         At.From->E->IgnoreParenCasts()->EvaluateAsInt(Start, Context) &&
         Start.Val.getInt().countr_zero() < 2;
}

std::optional<DevicePlace> DeviceMap::placeOf(const Address &At,
                                              const AccessPath &Path) {
  switch (At.From->Is) {
  case Origin::Allocation:
    return std::nullopt;
  case Origin::Object: {
    if (std::optional<uint64_t> Start = linkedOrigin(At, M))
      if (std::optional<DevicePlace> Found =
              placeOfConstant(*Start + At.Offset, /*IsVolatile=*/false))
        return Found;
    const auto *Variable = dyn_cast_or_null<VarDecl>(At.From->Decl);
    if (!Variable || !mayBeLinkerSymbol(*Variable))
      return std::nullopt;
    if (std::optional<uint64_t> Base = addressOfSymbol(*Variable))
      return placeOfConstant(*Base + At.Offset, /*IsVolatile=*/true);
    break;
  }
  case Origin::Constant: {
    bool IsVolatile = At.WasVolatile || Path.anyType(holdsVolatile);
    if (!IsVolatile && isPoison(At, M.context()))
      return std::nullopt;
    std::optional<DevicePlace> Found = placeOfConstant(At.Offset, IsVolatile);
    if (Found && At.IsDoubtful)
      Found->Is = std::min(Found->Is, Certainty::Possible);
    return Found;
  }
  case Origin::Number:
  case Origin::Pointer:
  case Origin::Opaque:
    break;
  }
  QualType Block = volatileBlock(*At.From, Path);
  if (Block.isNull())
    return std::nullopt;
  return DevicePlace{M.get<RegisterSigns>().areShownBy(Block, Path)
                         ? Certainty::Possible
                         : Certainty::Assumed};
}

} // namespace clang::embedded_align
