#include "checks/model/device/Layout.h"
#include "checks/model/Target.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/device/SvdLayout.h"
#include "checks/model/lowering/Transfers.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

namespace clang::embedded_align {

uint64_t Layouts::paddingBefore(const FieldDecl &Field,
                                const FieldDecl &Previous) const {
  const ASTContext &Context = M.context();
  if (Field.hasAttr<AlignedAttr>() ||
      Context.isAlignmentRequired(Field.getType()) ||
      !hasLayout(Previous.getType()))
    return 0;
  uint64_t Bits = Context.getTypeSize(Previous.getType());
  // Bit-fields need not name the rest of their container.
  uint64_t End = Previous.isBitField()
                     ? llvm::alignTo(BitRange(Previous).end(), Bits)
                     : Context.getFieldOffset(&Previous) + Bits;
  uint64_t Start = Context.getFieldOffset(&Field);
  bool AsksForGap = Field.isBitField() && BitRange(Field).Count == 0;
  return Start > End && !AsksForGap ? (Start - End) / 8 : 0;
}

void Layouts::examineMembers(const Mapped &Outer, std::vector<Mapped> &Inner,
                             std::vector<MisplacedMember> &Out) const {
  const ASTContext &Context = M.context();
  const FieldDecl *Previous = nullptr;
  // One slip moves every member after it, and is reported once.
  bool HasSlipped = false;
  for (const FieldDecl *Field : Outer.Record->fields()) {
    QualType Element = Context.getBaseElementType(Field->getType());
    // A desktop's pointers and longs would move what follows them.
    if (!hasLayout(Element) ||
        M.get<Target>().sizeOf(Element) * 8 != Context.getTypeSize(Element))
      return;
    DevicePlace Where = Outer.Where;
    if (Where.Address)
      *Where.Address += Context.getFieldOffset(Field) / 8;
    bool IsVolatile = Outer.IsVolatile || Element.isVolatileQualified();
    uint64_t Padding = Previous ? paddingBefore(*Field, *Previous) : 0;
    const FieldDecl *Before = std::exchange(Previous, Field);
    if (!IsVolatile && !holdsVolatile(Element))
      continue;

    SvdLayout::Comparison Described;
    if (Where.Address && !Field->isBitField())
      Described = M.get<SvdLayout>().compare(*Field, *Where.Address, Padding);
    else if (Padding)
      Described.IsConfirmed = M.get<SvdLayout>().hasGap(*Before, *Field);
    if (!Described.IsConfirmed &&
        (Padding || (Described.Elsewhere && !HasSlipped))) {
      Out.push_back(
          {Field, Where.Is, Padding, Where.Address, Described.Elsewhere});
      HasSlipped = true;
    }
    if (HasSlipped)
      Where.Address.reset();
    if (const RecordDecl *Record = recordIn(Element))
      Inner.push_back({Record, Where, IsVolatile});
  }
}

bool Layouts::hasPadding(const RecordDecl &Record) {
  if (auto Known = Padded.find(&Record); Known != Padded.end())
    return Known->second;
  const FieldDecl *Previous = nullptr;
  bool Found = llvm::any_of(Record.fields(), [&](const FieldDecl *Field) {
    QualType Element = M.context().getBaseElementType(Field->getType());
    const FieldDecl *Before = std::exchange(Previous, Field);
    const RecordDecl *Inner = recordIn(Element);
    return hasLayout(Element) && ((Before && paddingBefore(*Field, *Before)) ||
                                  (Inner && hasPadding(*Inner)));
  });
  return Padded[&Record] = Found;
}

bool Layouts::isDescribed(const Mapped &Struct) const {
  const Svd *Device = M.settings().Device.get();
  uint64_t Bytes =
      M.context().getASTRecordLayout(Struct.Record).getSize().getQuantity();
  return Device && Struct.Where.Address &&
         !Device->overlapping(*Struct.Where.Address, Bytes).empty();
}

/// Whether the author of \p Record placed its members on purpose: it declares a
/// gap, or a member that only the hardware can change.
static bool isLaidOutByHand(const RecordDecl &Record) {
  return llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
    QualType Type = Field->getType();
    return (Type.isConstQualified() && Type.isVolatileQualified()) ||
           Field->getName().contains_insensitive("reserved") ||
           Field->getName().contains_insensitive("rsvd");
  });
}

std::optional<Layouts::Mapping> Layouts::mappingAt(Site Operation) const {
  std::optional<Access> Use = accessAt(Operation);
  if (!Use)
    return isa<CastExpr>(Operation.E)
               ? std::optional(Mapping{Operation.E, objectType(*Operation.E)})
               : std::nullopt;
  if (!Use->Object->getType().isVolatileQualified())
    return std::nullopt;
  AccessPath Path = pathOf(*Use->Object, M.context());
  // A cast on the way is an operation of its own.
  if (isa<ExplicitCastExpr>(Path.Root))
    return std::nullopt;
  for (const PathLink &Link : Path.Links) {
    if (Link.converts())
      break;
    if (Link.Field)
      return Mapping{cast<MemberExpr>(Link.E)->getBase(), Path.typeBefore(Link),
                     /*IsCast=*/false};
  }
  return std::nullopt;
}

std::vector<Layouts::Mapped> Layouts::placesOf(const Decl &Owner,
                                               const Mapping &Struct) {
  const RecordDecl &Record = *recordIn(Struct.Type);
  auto At = [&](const DevicePlace &Where) {
    return Mapped{&Record, Where, Struct.Type.isVolatileQualified()};
  };
  DeviceMap &Map = M.get<DeviceMap>();
  AccessPath Path = pathOf(*Struct.E, M.context());
  if (std::optional<uint64_t> Spelled = Path.constantAddress(M.context())) {
    const Origin Constant{Origin::Constant};
    std::optional<DevicePlace> Where =
        Map.placeOf(addressAt(Constant, *Spelled), Path);
    return Where ? std::vector{At(*Where)} : std::vector<Mapped>();
  }

  // Padding is harmless in memory, so a mere pointer is too little evidence.
  bool LooksLikeRegisters = hasPadding(Record) && isLaidOutByHand(Record);
  const VarDecl *Variable = Path.variable();
  bool IsSymbol = Variable && Map.addressOfSymbol(*Variable);
  // Drivers cast their handle anew for each access.
  bool IsNewCast = Struct.IsCast && !Compared.contains(&Record);
  if (!IsNewCast && !IsSymbol && !LooksLikeRegisters)
    return {};

  std::vector<Mapped> All;
  for (const Address &Next : M.get<AddressAnalysis>().of({&Owner, Struct.E})) {
    std::optional<DevicePlace> Where = Map.placeOf(Next, Path);
    bool HasIntegerBase =
        Path.startsAtInteger() && Next.From->Is != Origin::Pointer;
    // A constant is examined where it is cast.
    if (Where && (Where->Address ? Struct.IsCast || IsSymbol
                                 : HasIntegerBase || LooksLikeRegisters))
      All.push_back(At(*Where));
  }
  return All;
}

ArrayRef<const Expr *> Layouts::suspectsIn(const Decl &Owner) {
  Suspects.clear();
  Code &Body = M.get<Code>();
  // Casts first, since they say more of the address than accesses do.
  for (ArrayRef<const Expr *> Operations :
       {Body.retypingsOf(Owner), Body.effectsOf(Owner)})
    for (const Expr *Operation : Operations)
      if (std::optional<Mapping> Struct = mappingAt({&Owner, Operation});
          Struct && hasLayout(Struct->Type) && Struct->Type->isRecordType() &&
          (M.settings().Device || hasPadding(*recordIn(Struct->Type))) &&
          holdsVolatile(Struct->Type))
        Suspects.push_back(Operation);
  return Suspects;
}

std::vector<MisplacedMember> Layouts::examine(Site Operation) {
  Mapping Struct = *mappingAt(Operation);
  std::vector<Mapped> Pending = placesOf(*Operation.Owner, Struct);
  std::vector<MisplacedMember> Found;
  while (!Pending.empty()) {
    Mapped Next = Pending.back();
    Pending.pop_back();
    // Where no SVD file speaks, one constant address is as good as another.
    uint64_t Key = uint64_t(Next.Where.Is);
    if (isDescribed(Next)) {
      Key = *Next.Where.Address;
      Compared.insert(Next.Record);
    }
    if (Examined.insert({Next.Record, Key * 2 + Next.IsVolatile}).second)
      examineMembers(Next, Pending, Found);
  }
  for (MisplacedMember &Member : Found)
    Member.MappedAt = Struct.E;
  return Found;
}

} // namespace clang::embedded_align
