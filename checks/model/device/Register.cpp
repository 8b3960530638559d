#include "checks/model/device/Register.h"
#include "checks/model/Target.h"
#include "checks/model/device/CoreRegisters.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align {

uint64_t Register::maskOf(int64_t First, uint64_t Count,
                          bool IsBigEndian) const {
  int64_t Width = std::min<uint64_t>(Extent.Bytes, 8) * 8;
  First -= Extent.Offset * 8;
  int64_t Low = IsBigEndian ? Width - First - Count : First;
  auto Below = [&](int64_t Bit) {
    return llvm::maskTrailingOnes<uint64_t>(std::clamp<int64_t>(Bit, 0, Width));
  };
  return Below(Low + Count) & ~Below(Low);
}

Registers::Registers(Model &M) : M(M) {
  for (const std::string &Pattern : M.settings().WriteOneToClear)
    WriteOneToClear.push_back(cantFail(llvm::GlobPattern::create(Pattern)));
}

/// The scalar in \p Union that holds the byte at \p Offset: the widest plain
/// one, or failing that an array's element.
static const FieldDecl *scalarIn(const RecordDecl &Union, uint64_t Offset) {
  const ASTContext &Context = Union.getASTContext();
  const FieldDecl *Best = nullptr;
  std::pair<bool, uint64_t> BestRank;
  for (const FieldDecl *Field : Union.fields()) {
    QualType Type = Field->getType();
    QualType Element = Context.getBaseElementType(Type);
    if (Field->isBitField() || !Element->isScalarType() || !hasLayout(Type) ||
        Context.getTypeSize(Type) <= Offset * 8)
      continue;
    std::pair Rank(!Type->isArrayType(), Context.getTypeSize(Element));
    if (Rank > BestRank)
      std::tie(Best, BestRank) = std::pair(Field, Rank);
  }
  return Best;
}

/// The aligned \p Bytes bytes round an object that lies \p Offset bytes past an
/// aligned address.
static Piece around(uint64_t Offset, uint64_t Bytes) {
  return {-int64_t(Offset % Bytes), Bytes};
}

Register Registers::aroundBitField(const AccessPath &Path,
                                   const Address &At) const {
  Target &Built = M.get<Target>();
  uint64_t Offset = 0;
  for (const PathLink &Link : llvm::reverse(Path.Links)) {
    if (Link.converts())
      break;
    Offset += Link.Offset;
    if (!Link.Field || !Link.Field->getParent()->isUnion())
      continue;
    if (const FieldDecl *Scalar = scalarIn(*Link.Field->getParent(), Offset))
      return {around(Offset, Built.sizeOf(M.context().getBaseElementType(
                                 Scalar->getType()))),
              nullptr, Scalar};
  }
  unsigned Bus = Built.core().BusBytes;
  Register Assumed{
      around(At.remainder(llvm::Align(Bus)).value_or(Offset), Bus)};
  Assumed.IsAssumed = true;
  return Assumed;
}

namespace {
/// The object that an address was taken from before it was cast.
struct CastObject {
  QualType Type;
  const FieldDecl *Member = nullptr;
  /// The bytes added since, if that is a constant.
  std::optional<int64_t> Added = 0;

  void add(std::optional<int64_t> Bytes) {
    Added = Added && Bytes ? std::optional(*Added + *Bytes) : std::nullopt;
  }
};
} // namespace

static CastObject sourceOnPath(const AccessPath &Path, QualType Accessed) {
  CastObject Found{Accessed, Path.lastField()};
  for (const PathLink &Link : llvm::reverse(Path.Links)) {
    if (Link.Field)
      break;
    if (Link.converts())
      Found.Type = Path.typeBefore(Link);
    Found.add(Link.Stride ? std::nullopt : std::optional(Link.Offset));
  }
  return Found;
}

/// The member that \p At was taken from in an earlier expression.
static std::optional<CastObject> sourceOnTrail(const Address &At) {
  CastObject Found;
  for (const Step *Last = At.Trail; Last && Last->Does != Step::Mask;
       Last = Last->Previous) {
    if (Last->Does == Step::Offset)
      Found.add(Last->Bytes);
    else if (const auto *Member = dyn_cast_or_null<FieldDecl>(Last->Decl);
             Member && Last->Does == Step::Member)
      return CastObject{Member->getType(), Member, Found.Added};
  }
  return std::nullopt;
}

Register Registers::declared(const AccessPath &Path, QualType Type,
                             const Address &At) const {
  if (Path.bitField())
    return aroundBitField(Path, At);
  CastObject From = sourceOnPath(Path, Type);
  // A wider access is meant where it takes several elements of an array.
  bool IsNamed = From.Member && !From.Member->getType()->isArrayType();
  if (!From.Member)
    From = sourceOnTrail(At).value_or(From);

  // A cast does not change how wide the register behind it was declared.
  Target &Built = M.get<Target>();
  Register AsAccessed{{0, Built.sizeOf(Type)}};
  QualType Scalar = M.context().getBaseElementType(From.Type);
  if (!Scalar->isScalarType() || !hasLayout(Scalar) ||
      !Scalar.isVolatileQualified())
    return AsAccessed;
  uint64_t Bytes = Built.sizeOf(Scalar);
  if (Bytes == AsAccessed.Extent.Bytes ||
      (Bytes < AsAccessed.Extent.Bytes && !(IsNamed && From.Added == 0)))
    return AsAccessed;
  Register Found{around(From.Added.value_or(0), Bytes), nullptr, From.Member};
  Found.IsIndexed =
      !From.Added && !At.remainder(llvm::Align(llvm::bit_floor(Bytes)));
  return Found;
}

/// How many parts of the name of \p Described are members along \p Path.
static unsigned sharedNames(const SvdRegister &Described,
                            const AccessPath &Path) {
  return llvm::count_if(llvm::split(Described.Name, '.'), [&](StringRef Part) {
    return llvm::any_of(Path.Links, [&](const PathLink &Link) {
      return Link.Field &&
             Link.Field->getName().equals_insensitive(Part.split('[').first);
    });
  });
}

Register Registers::find(const AccessPath &Path, QualType Type,
                         const Address &At, const DevicePlace &Where) const {
  Register Found = declared(Path, Type, At);
  const Svd *Device = M.settings().Device.get();
  if (!Device || !Where.Address)
    return Found;

  const Piece Declared = Found.Extent;
  std::tuple<bool, unsigned, bool> BestRank;
  for (const SvdRegister *Next : Device->overlapping(*Where.Address)) {
    Piece Extent{int64_t(Next->Address - *Where.Address), Next->Traits->Bytes};
    std::tuple Rank(Extent == Declared, sharedNames(*Next, Path),
                    Extent.Offset == 0);
    if (Found.Described && Rank <= BestRank)
      continue;
    BestRank = Rank;
    Found.Described = Next;
    Found.Extent = Extent;
    Found.IsAssumed = false;
  }
  if (!(Found.Extent == Declared))
    Found.Scalar = nullptr;
  return Found;
}

/// Whether a pattern matches \p DottedName, or an ending of it.
bool Registers::isMarked(StringRef DottedName) const {
  std::string Lower = DottedName.lower();
  for (StringRef Rest = Lower; !Rest.empty(); Rest = Rest.split('.').second)
    for (const llvm::GlobPattern &Pattern : WriteOneToClear)
      if (Pattern.match(Rest))
        return true;
  return false;
}

RegisterTraits Registers::traitsOf(const Register &Found,
                                   const AccessPath &Path,
                                   const DevicePlace &Where) const {
  RegisterTraits Traits;
  if (Found.Described)
    Traits = *Found.Described->Traits;
  if (Where.Address && M.get<Target>().core().IsCortexM)
    Traits.Writes[OneClears] |=
        coreFlagsAt(*Where.Address + Found.Extent.Offset);
  if (WriteOneToClear.empty())
    return Traits;

  uint64_t AllFields = 0;
  for (const RegisterTraits::Field &Field : Traits.Fields) {
    AllFields |= Field.Mask;
    if (isMarked((Found.Described->Name + "." + Field.Name).str()))
      Traits.Writes[OneClears] |= Field.Mask;
  }
  bool IsMarked = Found.Described && isMarked(Found.Described->Name);
  for (const PathLink &Link : Path.Links)
    if (Link.Field && !Link.Field->isBitField())
      IsMarked |= isMarked(
          (identifierOf(*Link.Field->getParent()) + "." + Link.Field->getName())
              .str());
  if (IsMarked)
    Traits.Writes[OneClears] |= AllFields ? AllFields : ~uint64_t(0);
  return Traits;
}

} // namespace clang::embedded_align
