#include "utils/embedded-align/layout/StructLayout.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"

namespace clang::embedded_align::tool {

uint64_t StructLayout::paddingBits() const {
  uint64_t Bits = 0;
  for (const LayoutPart &S : Slots)
    Bits += S.isPadding() ? S.Bits : 0;
  return Bits;
}

bool StructLayout::hasMisalignedMember() const {
  return llvm::any_of(Slots, std::mem_fn(&LayoutPart::isMisaligned));
}

static PrintingPolicy shortNames(const ASTContext &AST) {
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  return Policy;
}

std::string recordName(const RecordDecl &Record) {
  const NamedDecl *Named = Record.getTypedefNameForAnonDecl();
  if (Record.getIdentifier())
    Named = &Record;
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  if (Named)
    Named->getNameForDiagnostic(OS, shortNames(Record.getASTContext()),
                                Record.getLangOpts().CPlusPlus);
  return Name;
}

static bool isPacked(const RecordDecl &Record) {
  return Record.hasAttr<PackedAttr>() ||
         Record.hasAttr<MaxFieldAlignmentAttr>() ||
         Record.getLangOpts().PackStruct ||
         llvm::any_of(Record.fields(), [](const FieldDecl *Field) {
           return Field->hasAttr<PackedAttr>();
         });
}

static void placeContainer(LayoutPart &Field, const TypeInfo &Unit,
                           const StructLayout &Whole) {
  uint64_t Begin = llvm::alignDown(Field.BitOffset, Unit.Align);
  uint64_t End = Begin + Unit.Width, FieldEnd = Field.BitOffset + Field.Bits;
  if (FieldEnd > End || End > Whole.Size * 8) {
    Begin = llvm::alignDown(Field.BitOffset, 8);
    End = llvm::alignTo(FieldEnd, 8);
  }
  Field.ContainerOffset = Begin / 8;
  Field.ContainerSize = (End - Begin) / 8;
}

/// Adds the fields of \p Record, which starts \p Start bits into \p Whole.
static void addFields(const RecordDecl &Record, uint64_t Start,
                      StructLayout &Whole) {
  const ASTContext &AST = Record.getASTContext();
  Whole.IsPacked |= isPacked(Record);
  for (const FieldDecl *Field : Record.fields()) {
    uint64_t Offset = Start + AST.getFieldOffset(Field);
    QualType Type = Field->getType();
    if (Field->isAnonymousStructOrUnion()) {
      addFields(*Type->getAsRecordDecl(), Offset, Whole);
      continue;
    }
    TypeInfo Info = AST.getTypeInfo(Type);
    LayoutPart S{LayoutPart::Member, Offset,
                 Field->isZeroSize(AST) ? 0 : Info.Width,
                 Field->getNameAsString(), Type.getAsString(shortNames(AST))};
    if (Field->isBitField()) {
      S.Is = LayoutPart::BitField;
      S.Bits = bitWidth(*Field);
      placeContainer(S, Info, Whole);
    } else {
      S.NaturalAlign = Info.Align / 8;
      S.Align = llvm::MinAlign(Whole.Align, Offset / 8);
    }
    if (S.Bits || S.Is == LayoutPart::Member)
      Whole.Slots.push_back(std::move(S));
  }
}

static void addBases(const CXXRecordDecl &Class, StructLayout &Whole) {
  const ASTContext &AST = Class.getASTContext();
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Class);
  if (Layout.hasOwnVFPtr())
    Whole.Slots.push_back({LayoutPart::Base, 0, AST.getTypeSize(AST.VoidPtrTy),
                           "(vtable pointer)"});
  auto Add = [&](const CXXRecordDecl *Base, CharUnits Offset) {
    if (!Base->isEmpty())
      Whole.Slots.push_back(
          {LayoutPart::Base, uint64_t(AST.toBits(Offset)),
           uint64_t(
               AST.toBits(AST.getASTRecordLayout(Base).getNonVirtualSize())),
           "(base)", recordName(*Base)});
  };
  for (const CXXBaseSpecifier &Specifier : Class.bases())
    if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
        !Specifier.isVirtual())
      Add(Base, Layout.getBaseClassOffset(Base));
  for (const CXXBaseSpecifier &Specifier : Class.vbases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    Add(Base, Layout.getVBaseClassOffset(Base));
  }
}

static void addPadding(StructLayout &Whole) {
  llvm::stable_sort(Whole.Slots, [](const LayoutPart &A, const LayoutPart &B) {
    return A.BitOffset < B.BitOffset;
  });
  uint64_t Used = 0;
  for (LayoutPart &S : std::exchange(Whole.Slots, {})) {
    if (S.BitOffset > Used)
      Whole.Slots.push_back({LayoutPart::Hole, Used, S.BitOffset - Used});
    Used = std::max(Used, S.BitOffset + S.Bits);
    Whole.Slots.push_back(std::move(S));
  }
  // The rest of a bit-field's last byte is a hole, which no order removes.
  uint64_t End = llvm::alignTo(Used, 8);
  if (End > Used)
    Whole.Slots.push_back({LayoutPart::Hole, Used, End - Used});
  if (Whole.Size * 8 > End)
    Whole.Slots.push_back({LayoutPart::TailPadding, End, Whole.Size * 8 - End});
}

StructLayout describeLayout(const RecordDecl &Record) {
  const ASTContext &AST = Record.getASTContext();
  const SourceManager &SM = AST.getSourceManager();
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Record);
  StructLayout Whole{Record.getKindName().str(),
                     recordName(Record),
                     Place::of(Record.getBeginLoc(), SM),
                     SM.getExpansionLineNumber(Record.getEndLoc()),
                     uint64_t(Layout.getSize().getQuantity()),
                     uint64_t(Layout.getAlignment().getQuantity())};
  // `typedef struct {...} T __attribute__((aligned(4)))` aligns every T.
  if (const TypedefNameDecl *Alias = Record.getTypedefNameForAnonDecl())
    Whole.Align = std::max<uint64_t>(Whole.Align, Alias->getMaxAlignment() / 8);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    addBases(*Class, Whole);
  addFields(Record, 0, Whole);
  addPadding(Whole);
  return Whole;
}

} // namespace clang::embedded_align::tool
