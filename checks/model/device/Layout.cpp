#include "checks/model/device/Layout.h"
#include "checks/model/Target.h"
#include "checks/model/address/AddressAnalysis.h"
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

namespace {
/// What an SVD file says of a member's place.
struct Comparison {
  bool IsConfirmed = false;
  const SvdRegister *Elsewhere = nullptr;
};
} // namespace

/// \p Base is the address of the struct, and \p Padding the gap before the
/// member \p Name at \p Address.
static Comparison compare(const Svd &Device, StringRef Name, uint64_t Base,
                          uint64_t Address, uint64_t Padding) {
  auto Here = Device.overlapping(Address);
  Comparison Result;
  for (const SvdRegister *Neighbour :
       Here.empty() ? Device.overlapping(Base, Address - Base) : Here) {
    for (const SvdRegister *Named :
         Device.named(Neighbour->peripheral(), Name)) {
      if (Named->Address == Address)
        return {true};
      auto Distance = [&](const SvdRegister *R) {
        return std::max(R->Address, Address) - std::min(R->Address, Address);
      };
      if (!Result.Elsewhere || Distance(Named) < Distance(Result.Elsewhere))
        Result.Elsewhere = Named;
    }
    // One peripheral's registers all lead to the same namesakes.
    if (Here.empty())
      break;
  }
  // Under another name, a register there and none in the gap confirm it too.
  Result.IsConfirmed = !Result.Elsewhere && !Here.empty() &&
                       Here.front()->Address == Address &&
                       Device.overlapping(Address - Padding, Padding).empty();
  return Result;
}

void Layouts::examineMembers(const Mapped &Outer, std::vector<Mapped> &Inner,
                             std::vector<MisplacedMember> &Out) const {
  const ASTContext &Context = M.context();
  const Svd *Device = M.settings().Device.get();
  const FieldDecl *Previous = nullptr;
  // One slip moves every member after it, and is reported once.
  bool HasSlipped = false;
  for (const FieldDecl *Field : Outer.Record->fields()) {
    QualType Element = Context.getBaseElementType(Field->getType());
    // A desktop's pointers and longs would move what follows them.
    if (!hasLayout(Element) ||
        M.get<Target>().sizeOf(Element) * 8 != Context.getTypeSize(Element))
      return;
    Place Where = Outer.Where;
    if (Where.Address)
      *Where.Address += Context.getFieldOffset(Field) / 8;
    bool IsVolatile = Outer.IsVolatile || Element.isVolatileQualified();
    uint64_t Padding = Previous ? paddingBefore(*Field, *Previous) : 0;
    Previous = Field;
    if (!IsVolatile && !holdsVolatile(Element))
      continue;

    Comparison Described;
    if (Device && Where.Address && !Field->isBitField())
      Described = compare(*Device, Field->getName(), *Outer.Where.Address,
                          *Where.Address, Padding);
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

std::vector<MisplacedMember> Layouts::examine(Site Mapping) {
  AccessPath Path = pathOf(*Mapping.E, M.context());
  QualType Type = objectType(*Mapping.E);
  if (!hasLayout(Type) || !Type->isRecordType() || !holdsVolatile(Type) ||
      !(M.settings().Device || hasPadding(*recordIn(Type))))
    return {};

  std::vector<Mapped> Pending;
  for (const Address &At : M.get<AddressAnalysis>().of(Mapping)) {
    // Padding is harmless in memory, so a mere pointer is too little evidence.
    std::optional<Place> Where = M.get<DeviceMap>().placeOf(At, Path);
    bool HasIntegerBase =
        Path.startsAtInteger() && At.From->Is != Origin::Pointer;
    if (Where && (Where->Address || HasIntegerBase))
      Pending.push_back({recordIn(Type), *Where, Type.isVolatileQualified()});
  }

  std::vector<MisplacedMember> Found;
  while (!Pending.empty()) {
    Mapped Next = Pending.back();
    Pending.pop_back();
    // Where no SVD file speaks, one constant address is as good as another.
    uint64_t Key = isDescribed(Next) ? *Next.Where.Address
                                     : Next.Where.Address.has_value();
    if (Examined.insert({Next.Record, Key * 2 + Next.IsVolatile}).second)
      examineMembers(Next, Pending, Found);
  }
  return Found;
}

} // namespace clang::embedded_align
