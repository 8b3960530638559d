#include "checks/model/device/DeviceMap.h"
#include "checks/model/Target.h"
#include "checks/model/device/Svd.h"
#include "checks/model/device/SystemSpace.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

/// Addresses this close to either end of a 32-bit space are members of a null
/// pointer, or error values such as `(void *)-1`.
constexpr uint64_t SentinelBytes = 0x1000;

/// The Device ranges of the default memory map of Cortex-M.
static std::vector<Region> cortexMRegions(const Core &On) {
  // Without the Main Extension, the private peripheral bus takes only words.
  Region PrivatePeripherals{SystemSpace::First, SystemSpace::Last, true,
                            On.IsBaseline ? 4U : 1U | 2U | 4U};
  return {{0x40000000, 0x5FFFFFFF},
          {0xA0000000, 0xFFFFFFFF - SentinelBytes},
          PrivatePeripherals};
}

DeviceMap::DeviceMap(Model &M) : M(M) {
  if (const Core &On = M.get<Target>().core(); On.IsCortexM)
    Regions = cortexMRegions(On);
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

/// Whether \p Field can be the gap between two registers.
static bool isFiller(const FieldDecl &Field) {
  std::string Name = Field.getName().ltrim('_').lower();
  return Name.empty() ||
         llvm::any_of<ArrayRef<StringRef>>(
             {"res", "rsv", "pad", "gap", "spare", "unused", "dummy"},
             [&](StringRef Word) { return StringRef(Name).starts_with(Word); });
}

bool DeviceMap::isRegisterBlock(QualType Type, bool ArraysAreGaps) {
  if (Type.isVolatileQualified())
    return true;
  if (!holdsVolatile(Type))
    return false;
  const RecordDecl *Record = recordIn(Type);
  auto [Known, IsNew] = RegisterBlocks.try_emplace({Record, ArraysAreGaps});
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

std::optional<Place> DeviceMap::placeOfConstant(uint64_t Address,
                                                bool IsVolatile) const {
  unsigned PointerBits = M.context().getTypeSize(M.context().VoidPtrTy);
  Place Found{Certainty::Certain,
              Address & llvm::maskTrailingOnes<uint64_t>(PointerBits)};
  for (const Region &Range : Regions)
    if (Range.contains(*Found.Address))
      Found.In = &Range;
  const Svd *Device = M.settings().Device.get();
  bool IsSentinel = PointerBits >= 32 && *Found.Address < SentinelBytes;
  if (Found.In ? Found.In->IsDevice
               : (Device && Device->covers(*Found.Address)) ||
                     (IsVolatile && !IsSentinel))
    return Found;
  return std::nullopt;
}

/// Whether the types along \p Path are those of a peripheral.
bool DeviceMap::suggestsDevice(const Origin &From, const AccessPath &Path) {
  // A ring buffer is a plain array beside volatile indexes, and is copied.
  bool ArraysAreGaps =
      Path.anyType([](QualType Type) { return Type.isVolatileQualified(); });
  auto IsBlock = [&](QualType Type) {
    return isRegisterBlock(Type, ArraysAreGaps);
  };
  // The path can start at a pointer into the middle of a driver's state.
  if (recordIn(From.Type) && holdsVolatile(From.Type) && !IsBlock(From.Type))
    return false;
  for (const PathLink &Link : Path.Links)
    if (Link.Field)
      return IsBlock(Path.typeBefore(Link));
  return Path.anyType(IsBlock);
}

std::optional<Place> DeviceMap::placeOf(const Address &At,
                                        const AccessPath &Path) {
  switch (At.From->Is) {
  case Origin::Allocation:
    return std::nullopt;
  case Origin::Object: {
    const auto *Variable = dyn_cast_or_null<VarDecl>(At.From->Decl);
    if (!Variable || !mayBeLinkerSymbol(*Variable))
      return std::nullopt;
    if (std::optional<uint64_t> Base = addressOfSymbol(*Variable))
      return placeOfConstant(*Base + At.Offset, /*IsVolatile=*/true);
    break;
  }
  case Origin::Constant: {
    bool IsVolatile = At.WasVolatile || Path.anyType(holdsVolatile);
    std::optional<Place> Found = placeOfConstant(At.Offset, IsVolatile);
    if (Found && At.IsDoubtful)
      Found->Is = Certainty::Possible;
    return Found;
  }
  case Origin::Number:
  case Origin::Pointer:
  case Origin::Opaque:
    break;
  }
  if (suggestsDevice(*At.From, Path))
    return Place{Certainty::Possible};
  return std::nullopt;
}

} // namespace clang::embedded_align
