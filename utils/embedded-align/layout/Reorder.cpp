#include "utils/embedded-align/layout/Reorder.h"
#include "utils/embedded-align/LLVMVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/OptimizedStructLayout.h"

namespace clang::embedded_align::tool {

using Fields = SmallVector<const FieldDecl *, 4>;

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
      TypeInfo Info = Field->getASTContext().getTypeInfo(Field->getType());
      Bits += Field->isBitField() ? bitWidth(*Field) : Info.Width;
      Align = std::max<uint64_t>({Align, Info.Align, Field->getMaxAlignment()});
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

std::optional<Reordering> findSmallerOrder(const RecordDecl &Record,
                                           const StructLayout &Present) {
  if (Present.IsPacked || Present.paddingBits() < 8)
    return std::nullopt;
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  Fields Movable(Record.fields());
  // Whoever wrote an unnamed bit-field was placing the others by hand.
  if (Record.isUnion() || Movable.empty() || (Class && Class->getNumVBases()) ||
      llvm::any_of(Movable, std::mem_fn(&FieldDecl::isUnnamedBitField)))
    return std::nullopt;
  const FieldDecl *Last =
      mayBeFlexible(*Movable.back()) ? Movable.pop_back_val() : nullptr;
  uint64_t Start = 0;
  for (const Slot &S : Present.Slots)
    if (S.Is == Slot::Base)
      Start = (S.BitOffset + S.Bits) / 8;

  std::optional<Reordering> Best;
  for (bool Gather : {false, true}) {
    Fields Order = arrange(blocksOf(Movable, Gather), Start);
    if (Last)
      Order.push_back(Last);
    uint64_t Size = sizeInOrder(Record, Order, Start);
    if (Size >= (Best ? Best->Size : Present.Size))
      continue;
    Best = Reordering{{}, Size};
    for (const FieldDecl *Field : Order)
      Best->Members.push_back(nameOf(*Field));
  }
  return Best;
}

} // namespace clang::embedded_align::tool
