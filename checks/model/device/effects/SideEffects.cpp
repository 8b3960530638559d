#include "checks/model/device/effects/SideEffects.h"
#include "checks/model/UsedCode.h"
#include "checks/model/device/RegisterSigns.h"
#include "checks/model/device/SvdMatch.h"
#include "checks/model/device/SystemSpace.h"
#include "checks/model/device/effects/SetClearPair.h"
#include "checks/model/device/table/RegisterTable.h"
#include "checks/model/outside/Outside.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::embedded_align {

constexpr uint64_t AllBits = ~uint64_t(0);

SideEffects::SideEffects(Model &M)
    : M(M), AreConfigured(!M.settings().WriteOneToClear.empty()) {
  if (const Svd *Device = M.settings().Device.get())
    AreConfigured |=
        llvm::any_of(Device->Registers, [](const SvdRegister &Next) {
          return Next.Traits->mayHaveSideEffect();
        });
}

/// Where a whole register is said to be flags, its header's bit-fields tell
/// which bits exist. With only one, a read-modify-write has nothing to lose.
void SideEffects::narrowToBitFields(RegisterTraits &Traits,
                                    const FieldDecl *Member) {
  const RecordDecl *Bits = Member ? bitFieldsOf(*Member) : nullptr;
  if (!Bits || !Traits.Fields.empty())
    return;
  SmallVector<RegisterTraits::Field> Fields;
  uint64_t Named = 0;
  for (const FieldDecl *Field : Bits->fields())
    if (Field->getIdentifier() && !isReserved(*Field)) {
      Fields.push_back({Field->getName(), maskInRegister(*Field)});
      Named |= Fields.back().Mask;
    }
  Traits.Fields = ArrayRef(Fields).copy(Storage);
  for (uint64_t &Mask : Traits.Writes)
    if (Mask == AllBits && Named)
      Mask = Named;
}

std::optional<Evidence> SideEffects::listed(const RegisterName &Name,
                                            bool ByUser) {
  auto Find = [&](StringRef Spelling,
                  SourceLocation Declared) -> std::optional<Evidence> {
    const RegisterTable::Entry *Entry = M.get<RegisterTable>().find(Spelling);
    if (!Entry || Entry->IsUsers != ByUser)
      return std::nullopt;
    Evidence Found{Evidence::Listed, Entry->Traits, Declared, Spelling.str(),
                   Entry->Row};
    narrowToBitFields(Found.Traits, Name.Member);
    return Found;
  };
  if (Name.Member)
    return Find(Name.dottedName(), Name.Member->getLocation());
  Preprocessor &PP = M.preprocessor();
  for (StringRef Macro : Name.Macros)
    if (std::optional<Evidence> Found = Find(Macro, {})) {
      if (const MacroInfo *Definition =
              PP.getMacroInfo(PP.getIdentifierInfo(Macro)))
        Found->Where = Definition->getDefinitionLoc();
      return Found;
    }
  return std::nullopt;
}

/// What the SVD file has beyond its marks at a known address.
std::optional<Evidence> SideEffects::inSvd(const PlacedAccess &A,
                                           const RegisterName &Name) {
  const SvdRegister *Register = A.Reaches.Described;
  if (!A.Device->Address && Name.Member)
    Register = M.get<SvdMatch>().registerOf(*Name.Member);
  if (!Register || !Register->Traits->mayHaveSideEffect())
    return std::nullopt;
  Evidence Found{A.Device->Address ? Evidence::Described : Evidence::Matched,
                 *Register->Traits,
                 Name.Member ? Name.Member->getLocation()
                             : A.Use.Object->getExprLoc(),
                 Register->Name.str()};
  for (auto [Mask, Told] :
       llvm::zip(Found.Traits.Writes, Register->Traits->WritesInProse))
    Mask |= Told;
  return Found;
}

std::optional<Evidence> SideEffects::paired(const RegisterName &Name) {
  std::optional<SetClearPair> Pair = findSetClearPair(Name, M);
  if (!Pair)
    return std::nullopt;
  Evidence Found{Evidence::Paired, {}, Pair->Declared, Pair->Setter};
  Found.Traits.Writes[Pair->Effect] = AllBits;
  narrowToBitFields(Found.Traits, Name.Member);
  return Found;
}

const RegisterHabits *SideEffects::habitsOf(const RegisterName &Name) {
  if (!OfRoots) {
    std::vector<const Decl *> Owners = M.get<UsedCode>().roots();
    llvm::erase_if(Owners, std::mem_fn(&Decl::isTemplated));
    Roots.insert(Owners.begin(), Owners.end());
    OfRoots = findHabits(Owners, M);
  }
  const Decl *Owner = Name.Holder.Owner;
  if (!Roots.contains(Owner) && OfOther.first != Owner)
    OfOther = {Owner, findHabits(Owner, M)};
  const Habits &All = Roots.contains(Owner) ? *OfRoots : OfOther.second;
  auto Found = All.empty() ? All.end() : All.find(Name.key());
  return Found == All.end() ? nullptr : &Found->second;
}

std::optional<Evidence> SideEffects::inferred(const RegisterName &Name,
                                              const Access &Write) {
  const RegisterHabits *Does = habitsOf(Name);
  if (!Does)
    return std::nullopt;
  Outside &Places = M.get<Outside>();
  Remark Here = Places.remarkAt(Write.Object->getExprLoc());
  const Acknowledgement *Plain = nullptr, *Own = nullptr;
  uint64_t Seen = 0;
  for (const Acknowledgement &Next : Does->Acknowledgements) {
    uint64_t Flags = Next.Flags ? Next.Flags : AllBits;
    // A bit that is also cleared with a zero is a setting that is restored.
    if (Next.IsOred && Flags & Does->Cleared)
      continue;
    Seen |= Flags;
    if (!Next.IsOred && !Plain)
      Plain = &Next;
    if (Next.IsOred &&
        std::tie(Next.Write.Line, Next.Write.Column, Next.Write.File) ==
            std::tie(Here.Line, Here.Column, Here.File))
      Own = &Next;
  }
  if (!Plain && !Own)
    return std::nullopt;

  // A write of just the flag shows that the register holds no settings. Without
  // one, `|=` is right for a flag that is alone among settings.
  bool HasSettings = !Plain && Does->Changed & ~Seen;
  Evidence Found{Own ? Evidence::TestedThenOred : Evidence::Acknowledged,
                 {},
                 Places.locate(Own ? Own->Test : Plain->Write)};
  Found.Traits.Writes[OneClears] = HasSettings ? Seen : AllBits;
  Found.SeenFlags = Seen;
  narrowToBitFields(Found.Traits, Name.Member);
  return Found;
}

bool SideEffects::areSuggested(const Access &Write) {
  RegisterName Name = registerNameOf(Write, M);
  auto IsSuggestive = [&] {
    return listed(Name, true) || listed(Name, false) || paired(Name);
  };
  if (!Name.Member)
    return IsSuggestive() || habitsOf(Name);
  auto [Known, IsNew] = Suggestive.try_emplace(Name.Member);
  if (IsNew)
    Known->second = IsSuggestive();
  return Known->second || habitsOf(Name);
}

bool SideEffects::arePossible(const SpelledAccess &Write) {
  return AreConfigured || canBeInCore(Write, M) || areSuggested(Write.Use);
}

std::optional<Evidence> SideEffects::of(const PlacedAccess &A) {
  RegisterName Name = registerNameOf(A.Use, M);
  if (std::optional<Evidence> Found = listed(Name, /*ByUser=*/true))
    return Found;
  RegisterTraits Stated =
      M.get<Registers>().traitsOf(A.Reaches, A.Path, *A.Device);
  if (!Stated.behavesLikeMemory())
    return Evidence{Evidence::Stated, Stated};
  std::optional<Evidence> Found = listed(Name, /*ByUser=*/false);
  if (!Found)
    Found = inSvd(A, Name);
  if (!Found)
    Found = paired(Name);
  return Found ? Found : inferred(Name, A.Use);
}

} // namespace clang::embedded_align
