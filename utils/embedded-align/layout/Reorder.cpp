#include "utils/embedded-align/layout/Reorder.h"
#include "utils/embedded-align/layout/OrderSearch.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/Support/OptimizedStructLayout.h"

namespace clang::embedded_align::tool {

using Fields = SmallVector<const FieldDecl *, 4>;

static MemberShape shapeOf(const FieldDecl *Field) {
  TypeInfo Info = Field->getASTContext().getTypeInfo(Field->getType());
  uint64_t Align = std::max<uint64_t>(Info.Align, Field->getMaxAlignment());
  if (Field->isBitField())
    return {bitWidth(*Field), Align, Info.Width};
  return {Info.Width, Align, 0};
}

/// Whether \p Field is placed by the usual rules, which its shape then tells.
static bool followsShape(const FieldDecl *Field) {
  const ASTContext &AST = Field->getASTContext();
  if (!Field->isBitField())
    return true;
  MemberShape Shape = shapeOf(Field);
  return Shape.Size <= Shape.Unit && !Field->hasAttr<AlignedAttr>() &&
         !Field->getParent()->isMsStruct(AST) &&
         AST.getTargetInfo().useBitFieldTypeAlignment();
}

/// Splits \p All into the blocks that move as one: a member, or bit-fields that
/// are neighbours. With \p Gather, all bit-fields are one block, widest first.
static std::vector<Fields> blocksOf(const Fields &All, bool Gather) {
  std::vector<Fields> Blocks;
  Fields Gathered;
  for (const FieldDecl *Field : All) {
    if (Field->isBitField() && Gather)
      Gathered.push_back(Field);
    else if (Field->isBitField() && !Blocks.empty() &&
             Blocks.back().back()->isBitField())
      Blocks.back().push_back(Field);
    else
      Blocks.push_back({Field});
  }
  llvm::stable_sort(Gathered, [](const FieldDecl *A, const FieldDecl *B) {
    return bitWidth(*A) > bitWidth(*B);
  });
  if (!Gathered.empty())
    Blocks.push_back(std::move(Gathered));
  return Blocks;
}

/// Orders \p Blocks so that they leave the least padding after \p Start bytes.
static Fields arrange(ArrayRef<Fields> Blocks, uint64_t Start) {
  std::vector<llvm::OptimizedStructLayoutField> Items;
  if (Start)
    Items.emplace_back(nullptr, Start, llvm::Align(1), /*FixedOffset=*/0);
  Fields Order;
  for (const Fields &Block : Blocks) {
    uint64_t Bits = 0, Align = 8;
    for (const FieldDecl *Field : Block) {
      MemberShape Shape = shapeOf(Field);
      Bits += Shape.Size;
      Align = std::max(Align, Shape.Align);
    }
    if (Bits)
      Items.emplace_back(&Block, llvm::divideCeil(Bits, 8),
                         llvm::Align(Align / 8));
    else
      Order.append(Block);
  }
  llvm::performOptimizedStructLayout(Items);
  for (const llvm::OptimizedStructLayoutField &Item : Items)
    if (Item.Id)
      Order.append(*static_cast<const Fields *>(Item.Id));
  return Order;
}

/// Lays out a copy of \p Record that has \p Order after \p Start bytes.
static uint64_t sizeInOrder(const RecordDecl &Record, const Fields &Order,
                            uint64_t Start) {
  ASTContext &AST = Record.getASTContext();
  RecordDecl *Copy = AST.buildImplicitRecord("reordered");
  if (const auto *Microsoft = Record.getAttr<MSStructAttr>())
    Copy->addAttr(Microsoft->clone(AST));
  Copy->startDefinition();
  auto Add = [&](IdentifierInfo *Name, QualType Type, Expr *Width) {
    auto *Field = FieldDecl::Create(AST, Copy, {}, {}, Name, Type, nullptr,
                                    Width, /*Mutable=*/false, ICIS_NoInit);
    Field->setAccess(AS_public);
    Copy->addDecl(Field);
    return Field;
  };
  if (Start)
    Add(&AST.Idents.get("bases"),
        AST.getConstantArrayType(AST.CharTy, llvm::APInt(64, Start), nullptr,
                                 ArraySizeModifier::Normal, 0),
        nullptr);
  for (const FieldDecl *Field : Order) {
    FieldDecl *Twin =
        Add(Field->getIdentifier(), Field->getType(), Field->getBitWidth());
    for (const auto *Aligned : Field->specific_attrs<AlignedAttr>())
      Twin->addAttr(Aligned->clone(AST));
  }
  Copy->completeDefinition();
  return AST.getASTRecordLayout(Copy)
      .getSize()
      .alignTo(AST.getASTRecordLayout(&Record).getAlignment())
      .getQuantity();
}

static std::string nameOf(const FieldDecl &Field) {
  if (!Field.isAnonymousStructOrUnion())
    return Field.getNameAsString();
  const RecordDecl &Inner = *Field.getType()->getAsRecordDecl();
  std::string First = Inner.field_empty() ? "" : nameOf(**Inner.field_begin());
  return (Inner.getKindName() + " { " + First + " ... }").str();
}

/// Whether \p Field is an array that the allocation may extend: `[]`, or the
/// older spellings `[0]` and `[1]`.
static bool mayBeFlexible(const FieldDecl &Field) {
  const ASTContext &AST = Field.getASTContext();
  if (const RecordDecl *Inner = Field.getType()->getAsRecordDecl())
    return Inner->hasFlexibleArrayMember();
  const auto *Array = AST.getAsConstantArrayType(Field.getType());
  return Array ? Array->getSize().ule(1)
               : Field.getType()->isIncompleteArrayType();
}

static bool canReorder(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  // Whoever wrote an unnamed bit-field was placing the others by hand.
  return !Record.isUnion() && !Record.field_empty() &&
         !(Class && Class->getNumVBases()) &&
         llvm::none_of(Record.fields(), [](const FieldDecl *Field) {
           return Field->isUnnamedBitField() ||
                  Field->hasAttr<NoUniqueAddressAttr>();
         });
}

/// The bytes that the bases and the vtable pointer take.
static uint64_t endOfBases(const StructLayout &Layout) {
  uint64_t End = 0;
  for (const LayoutPart &S : Layout.Slots)
    if (S.Is == LayoutPart::Base)
      End = (S.BitOffset + S.Bits) / 8;
  return End;
}

/// The size of \p Record if it had no padding but at its end.
static uint64_t leastSize(const RecordDecl &Record, uint64_t Start) {
  uint64_t Bits = Start * 8;
  for (const FieldDecl *Field : Record.fields())
    Bits += shapeOf(Field).Size;
  const ASTContext &AST = Record.getASTContext();
  return llvm::alignTo(
      llvm::divideCeil(Bits, 8),
      AST.getASTRecordLayout(&Record).getAlignment().getQuantity());
}

void seekSmallerOrder(const RecordDecl &Record, StructLayout &Layout) {
  if (Layout.IsPacked || !canReorder(Record))
    return;
  Fields Movable(Record.fields());
  const FieldDecl *Last =
      mayBeFlexible(*Movable.back()) ? Movable.pop_back_val() : nullptr;
  uint64_t Start = endOfBases(Layout), Least = leastSize(Record, Start);
  uint64_t Best = Layout.Size;
  auto Try = [&](Fields Order) {
    if (Last)
      Order.push_back(Last);
    uint64_t Size = sizeInOrder(Record, Order, Start);
    if (Size >= Best)
      return;
    Layout.Smaller = Reordering{{}, Best = Size};
    for (const FieldDecl *Field : Order)
      Layout.Smaller->Members.push_back(nameOf(*Field));
  };

  // These are the orders that a person would choose, so they win a tie.
  for (bool Gather : {false, true})
    if (Best > Least)
      Try(arrange(blocksOf(Movable, Gather), Start));
  if (Best <= Least)
    return;
  std::optional<std::vector<unsigned>> Tightest;
  if (llvm::all_of(Movable, followsShape))
    Tightest = findTightestOrder(
        llvm::to_vector(llvm::map_range(Movable, shapeOf)), Start * 8);
  if (Tightest)
    Try(Fields(
        llvm::map_range(*Tightest, [&](unsigned I) { return Movable[I]; })));
  Layout.HasUntriedOrders = !Tightest;
}

} // namespace clang::embedded_align::tool
