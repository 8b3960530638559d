// Clang lays a struct out when it first needs to, from its attributes. Those
// are changed here as the struct is completed, to ones that give GCC's layout.
// A struct for which there are none is made an error.

#include "checks/model/Types.h"
#include "utils/embedded-align/project/gcc/emulation/Emulation.h"
#include "utils/embedded-align/project/gcc/emulation/StorageOrder.h"
#include "utils/embedded-align/support/LLVMVersion.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/Sema.h"

namespace clang::embedded_align::tool {

/// Takes from \p D the `packed` and `aligned` that \p IsIgnored accepts.
static void dropAttributes(Decl &D,
                           llvm::function_ref<bool(const Attr &)> IsIgnored) {
  if (!D.hasAttrs())
    return;
  llvm::erase_if(D.getAttrs(), [&](const Attr *A) {
    return isa<PackedAttr, AlignedAttr>(A) && IsIgnored(*A);
  });
  if (D.getAttrs().empty())
    D.dropAttrs();
}

/// Whether \p A stands between the last `*` of \p Field and its name, where GCC
/// takes it for the type's.
static bool followsStar(const Attr &A, const FieldDecl &Field) {
  const TypeSourceInfo *Written = Field.getTypeSourceInfo();
  auto Pointer = Written ? Written->getTypeLoc().getAsAdjusted<PointerTypeLoc>()
                         : PointerTypeLoc();
  return Pointer && A.getLocation().isValid() &&
         Field.getASTContext().getSourceManager().isPointWithin(
             A.getLocation(), Pointer.getStarLoc(), Field.getLocation());
}

static void followMember(FieldDecl &Field) {
  if (!Field.hasAttrs())
    return;
  dropAttributes(Field, [&](const Attr &A) {
    if (Field.isAnonymousStructOrUnion())
      return !A.isKeywordAttribute();
    return isa<PackedAttr>(A) && followsStar(A, Field);
  });
  // On a type, `aligned` can lower the alignment too.
  if (const auto *Aligned = Field.getAttr<AlignedAttr>();
      Aligned && followsStar(*Aligned, Field))
    Field.addAttr(
        PackedAttr::CreateImplicit(Field.getASTContext(), Aligned->getRange()));
}

/// Whether \p Class is plain data to Clang and not to GCC, which asks that it
/// be an aggregate. A constructor that is defaulted or deleted can prevent
/// that.
static bool isPlainOnlyToClang(const CXXRecordDecl *Class) {
  return Class && Class->hasDefinition() && Class->isPOD() &&
         (!Class->isAggregate() ||
          llvm::any_of(Class->fields(), [](const FieldDecl *Field) {
            return isPlainOnlyToClang(Field->getType()
                                          ->getBaseElementTypeUnsafe()
                                          ->getAsCXXRecordDecl());
          }));
}

/// Whether only GCC would put something that is aligned to \p AlignBits into
/// the padding at the end of \p Class.
static bool fitsInTail(const CXXRecordDecl *Class, uint64_t AlignBits) {
  if (!Class || !Class->hasDefinition() || Class->isInvalidDecl())
    return false;
  if (Class->field_empty())
    return llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
      return fitsInTail(Base.getType()->getAsCXXRecordDecl(), AlignBits);
    });
  if (!isPlainOnlyToClang(Class))
    return false;
  const ASTContext &AST = Class->getASTContext();
  uint64_t End = 0;
  for (const FieldDecl *Field : Class->fields())
    End = std::max(End, AST.getFieldOffset(Field) +
                            (Field->isBitField()
                                 ? bitWidth(*Field)
                                 : AST.getTypeSize(Field->getType())));
  return llvm::alignTo(End, AlignBits) <
         uint64_t(AST.toBits(AST.getASTRecordLayout(Class).getSize()));
}

static bool reusesPadding(const CXXRecordDecl &Class) {
  const ASTContext &AST = Class.getASTContext();
  const CXXRecordDecl *Open = nullptr;
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    const CXXRecordDecl *Next = Base.getType()->getAsCXXRecordDecl();
    if (!Next || Next->isEmpty())
      continue;
    if (Open && fitsInTail(Open, AST.getTypeAlign(Base.getType())))
      return true;
    Open = Next;
  }
  for (const FieldDecl *Field : Class.fields()) {
    if (Open && fitsInTail(Open, Field->isBitField() || packsMember(*Field)
                                     ? 8
                                     : AST.getTypeAlign(Field->getType())))
      return true;
    Open = Field->hasAttr<NoUniqueAddressAttr>()
               ? Field->getType()->getAsCXXRecordDecl()
               : nullptr;
  }
  return false;
}

namespace {

class LayoutFollower : public ASTMutationListener {
public:
  LayoutFollower(CompilerInstance &Compiler, const Dialect &Gcc)
      : Compiler(Compiler), AST(Compiler.getASTContext()), Gcc(Gcc),
        Order(StorageOrder::watch(Compiler.getPreprocessor())) {}

private:
  void CompletedTagDefinition(const TagDecl *Tag) override {
    auto *Record = dyn_cast<RecordDecl>(const_cast<TagDecl *>(Tag));
    if (!Record || Record->isImplicit() || Record->isInvalidDecl() ||
        Record->isLambda())
      return;
    follow(*Record);
    if (Record->isDependentContext())
      return;
    if (StringRef Why = obstacleIn(*Record); !Why.empty()) {
      reject("Clang cannot lay this out as GCC does: " + Why,
             AST.getDiagnostics(), Record->getLocation());
      Record->setInvalidDecl();
    }
  }

  void follow(RecordDecl &Record) const {
    // GCC heeds the `#pragma pack` at the closing brace, and Clang that at the
    // opening one. An instance has its template's.
    const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
    if (!Class || !Class->getTemplateInstantiationPattern()) {
      Record.dropAttr<MaxFieldAlignmentAttr>();
      Compiler.getSema().AddAlignmentAttributesForRecord(&Record);
    }
    // In C, GCC ignores the attributes of a forward declaration.
    if (!Class)
      dropAttributes(Record, std::mem_fn(&Attr::isInherited));
    if (const llvm::Triple &Target = AST.getTargetInfo().getTriple();
        !Target.isX86() && !Target.isPPC())
      Record.dropAttr<MSStructAttr>();
    for (FieldDecl *Field : Record.fields())
      followMember(*Field);
    // GCC's flag is `packed` on every struct, which yields to `aligned` on a
    // member. Clang's is a limit, which does not.
    if (Gcc.PacksAll && llvm::any_of(Record.fields(), [](const FieldDecl *F) {
          return F->hasAttr<AlignedAttr>();
        })) {
      Record.addAttr(MaxFieldAlignmentAttr::CreateImplicit(AST, 0));
      Record.addAttr(PackedAttr::CreateImplicit(AST));
    }
  }

  /// GCC never pads an atomic type, and aligns it if an integer has its size.
  bool differsAsAtomic(QualType Type) const {
    const auto *Atomic = Type->getAs<AtomicType>();
    if (!Atomic)
      return false;
    TypeInfo Value = AST.getTypeInfo(Atomic->getValueType());
    uint64_t Align = Value.Align;
    if (llvm::isPowerOf2_64(Value.Width) && Value.Width <= 128)
      Align = std::max(
          Align,
          std::min<uint64_t>(
              Value.Width, uint64_t{8} * Gcc.number("__BIGGEST_ALIGNMENT__")));
    return AST.getTypeSize(Atomic) != Value.Width ||
           AST.getTypeAlign(Atomic) != Align;
  }

  StringRef obstacleIn(const FieldDecl &Field) const {
    QualType Type = AST.getBaseElementType(Field.getType());
    if (differsAsAtomic(Type))
      return "an _Atomic member has another size or alignment";
    if (const TagDecl *Enum = Type->getAsTagDecl();
        isa_and_nonnull<EnumDecl>(Enum) && Enum->hasAttr<AlignedAttr>() &&
        !AST.getLangOpts().CPlusPlus)
      return "a member is of an enum with an 'aligned' attribute";
    if (!Field.isBitField())
      return "";
    if (AST.getTypeAlign(Type) > AST.getTypeSize(Type))
      return "a bit-field's type is aligned to more than its size";
    if (unsigned Limit = AST.getLangOpts().PackStruct;
        Limit && !Gcc.PacksAll && bitWidth(Field) == 0 &&
        AST.getTypeAlign(Type) > 8 * Limit)
      return "it has a bit-field of width 0, under -fpack-struct=N";
    return "";
  }

  StringRef obstacleIn(const RecordDecl &Record) const {
    for (const FieldDecl *Field : Record.fields()) {
      if (Field->isInvalidDecl() || Field->getType()->containsErrors())
        return "";
      if (StringRef Why = obstacleIn(*Field); !Why.empty())
        return Why;
    }
    if (Order.reversesBitFields(Record))
      return "it has bit-fields, and another 'scalar_storage_order'";
    const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
    if (!Class)
      return "";
    if (Gcc.PacksAll &&
        llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
          return AST.getTypeAlign(Base.getType()) > 8;
        }))
      return "it has an aligned base, under -fpack-struct";
    if (reusesPadding(*Class))
      return "GCC puts a member into the padding of a class that has a "
             "defaulted or deleted constructor";
    return "";
  }

  CompilerInstance &Compiler;
  ASTContext &AST;
  const Dialect &Gcc;
  const StorageOrder &Order;
};

} // namespace

std::unique_ptr<ASTMutationListener> followLayouts(CompilerInstance &Compiler,
                                                   const Dialect &Gcc) {
  return std::make_unique<LayoutFollower>(Compiler, Gcc);
}

} // namespace clang::embedded_align::tool
