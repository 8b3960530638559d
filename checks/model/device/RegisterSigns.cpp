#include "checks/model/device/RegisterSigns.h"
#include "checks/model/Code.h"
#include "checks/model/Target.h"
#include "checks/model/UsedCode.h"
#include "checks/model/device/DeviceMap.h"
#include "checks/model/lowering/Transfers.h"
#include "clang/AST/ASTContext.h"

namespace clang::embedded_align {

bool isReserved(const FieldDecl &Field) {
  return Field.getName().contains_insensitive("reserved") ||
         Field.getName().contains_insensitive("rsv");
}

bool isFiller(const FieldDecl &Field) {
  std::string Name = Field.getName().ltrim('_').lower();
  return Name.empty() ||
         llvm::any_of<ArrayRef<StringRef>>(
             {"res", "rsv", "pad", "gap", "spare", "unused", "dummy"},
             [&](StringRef Word) { return StringRef(Name).starts_with(Word); });
}

/// Read-only member: only hardware can change what is `const volatile`.
static bool isReadOnlyRegister(const FieldDecl &Field) {
  QualType Type = Field.getASTContext().getBaseElementType(Field.getType());
  return Type.isConstQualified() && Type.isVolatileQualified();
}

/// Declared gap: data has no need to skip addresses. A `reserved` that is a
/// volatile scalar like the rest is a value, as in a decoded message.
static bool isGap(const FieldDecl &Field) {
  if (Field.isBitField())
    return Field.getName().empty();
  std::string Name = Field.getName().lower();
  bool IsReserved = isReserved(Field);
  if (Field.getType()->isArrayType() && IsReserved)
    return true;
  // `res1` and `pad_0` are fillers, and `result` is not.
  StringRef Stem = StringRef(Name).trim("_0123456789");
  return !Name.empty() && isFiller(Field) &&
         (IsReserved || Stem == "res" || !Stem.starts_with("res")) &&
         !holdsVolatile(Field.getType()) &&
         llvm::any_of(Field.getParent()->fields(), [](const FieldDecl *Other) {
           return holdsVolatile(Other->getType());
         });
}

/// Full word: flags take the bits that they need, and a data sheet accounts for
/// every bit of a register.
static bool fillsWord(const RecordDecl &Record, unsigned WordBits) {
  uint64_t End = 0, Run = 0;
  for (const FieldDecl *Field : Record.fields()) {
    if (!Field->isBitField())
      continue;
    BitRange Bits(*Field);
    Run = (Bits.First == End ? Run : 0) + Bits.Count;
    End = Bits.end();
    if (Run >= WordBits && End % WordBits == 0)
      return true;
  }
  return false;
}

bool RegisterSigns::isLaidOutForHardware(const RecordDecl &Record) {
  if (auto Known = LaidOut.find(&Record); Known != LaidOut.end())
    return Known->second;
  bool Found = fillsWord(Record, M.get<Target>().core().BusBytes * 8) ||
               llvm::any_of(Record.fields(), [&](const FieldDecl *Field) {
                 const RecordDecl *Inner = recordIn(Field->getType());
                 return isReadOnlyRegister(*Field) || isGap(*Field) ||
                        (Inner && isLaidOutForHardware(*Inner));
               });
  return LaidOut[&Record] = Found;
}

/// Mapped elsewhere: the file casts a device's address to the same struct.
bool RegisterSigns::isMappedElsewhere(const RecordDecl &Record) {
  if (Mapped)
    return Mapped->contains(&Record);
  Mapped.emplace();
  for (const Decl *Owner : M.get<UsedCode>().roots())
    for (const Expr *Cast : M.get<Code>().retypingsOf(*Owner)) {
      const RecordDecl *Struct = recordIn(Cast->getType()->getPointeeType());
      if (!Struct || Mapped->contains(Struct))
        continue;
      AccessPath Path = pathOf(*Cast, M.context());
      if (std::optional<uint64_t> At = Path.constantAddress(M.context()))
        if (std::optional<DevicePlace> Where =
                M.get<DeviceMap>().placeOfConstant(*At,
                                                   Path.anyType(holdsVolatile));
            Where && Where->Is == Certainty::Certain)
          Mapped->insert(Struct);
    }
  return Mapped->contains(&Record);
}

/// Whether the integer \p E is named as an address is.
static bool isNamedAsBase(const Expr &E) {
  const NamedDecl *Named = nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    Named = Member->getMemberDecl();
  else
    Named = dyn_cast_or_null<NamedDecl>(E.getReferencedDeclOfCallee());
  std::string Name = Named ? Named->getNameAsString() : "";
  return llvm::any_of<ArrayRef<StringRef>>(
      {"base", "addr", "reg", "mmio"}, [&](StringRef Word) {
        return StringRef(Name).contains_insensitive(Word);
      });
}

/// Integer base: a driver is given its peripheral as a number, and finds a
/// register by an offset or a struct. A number alone is as often an address in
/// flash, or the context of a callback.
static bool hasIntegerBase(AccessPath Path, bool IsStruct,
                           const ASTContext &Context) {
  // A driver often names its registers first.
  if (const auto *Name = dyn_cast<DeclRefExpr>(Path.Root->IgnoreImpCasts()))
    if (const auto *Local = dyn_cast<VarDecl>(Name->getDecl());
        Local && Local->isLocalVarDecl() && Local->hasInit())
      Path = pathOf(*Local->getInit(), Context);
  if (!Path.startsAtInteger() ||
      !leftmostOperand(*Path.Root).getType()->isIntegerType())
    return false;
  const auto *Sum = dyn_cast<BinaryOperator>(Path.Root->IgnoreParenCasts());
  return (IsStruct && isNamedAsBase(leftmostOperand(*Path.Root))) ||
         (Sum && Sum->getOpcode() == BO_Add &&
          Sum->getRHS()->isEvaluatable(Context));
}

bool RegisterSigns::areShownBy(QualType Block, const AccessPath &Path) {
  const RecordDecl *Record = recordIn(Block);
  if (!Record || !hasLayout(Block))
    return hasIntegerBase(Path, /*IsStruct=*/false, M.context());
  // A byte of flags is too small to be a peripheral, however it is laid out.
  if (M.get<Target>().sizeOf(Block) < M.get<Target>().core().BusBytes)
    return isMappedElsewhere(*Record);
  return hasIntegerBase(Path, /*IsStruct=*/true, M.context()) ||
         isLaidOutForHardware(*Record) || isMappedElsewhere(*Record);
}

} // namespace clang::embedded_align
