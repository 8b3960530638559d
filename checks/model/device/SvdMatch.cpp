#include "checks/model/device/SvdMatch.h"
#include "checks/model/device/Register.h"
#include "checks/model/device/RegisterSigns.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::embedded_align {

/// What a read-modify-write can lose: data that is read, and flags. That a
/// register is write-only does not count, since most such read as zero, and
/// drivers rely on it.
using Losses = std::pair<bool, uint64_t>;

static Losses lossesOf(const SvdRegister &Register) {
  const RegisterTraits &Traits = *Register.Traits;
  return {Traits.IsReadSensitive,
          Traits.Writes.bits() | Traits.WritesInProse.bits()};
}

SvdMatch::SvdMatch(Model &M) : Device(M.settings().Device.get()) {
  if (Device)
    for (const SvdRegister &Next : Device->Registers)
      if (lossesOf(Next) != Losses())
        WithEffects.push_back(&Next);
}

/// ST's files put the peripheral first, as in `ADC_ISR` for the member `ISR`.
static bool isNamesake(const SvdRegister &Register, const NamedDecl &Member) {
  StringRef Name = Register.ownName().split('[').first;
  return Name.consume_back_insensitive(Member.getName()) &&
         (Name.empty() || Name.back() == '_');
}

/// The named members of the struct that has \p Member, with those of its
/// anonymous parts.
static SmallVector<const ValueDecl *, 32>
neighboursOf(const FieldDecl &Member) {
  SmallVector<const ValueDecl *, 32> All;
  for (const Decl *Next : structOf(Member).decls())
    if (isa<FieldDecl, IndirectFieldDecl>(Next) &&
        cast<ValueDecl>(Next)->getIdentifier())
      All.push_back(cast<ValueDecl>(Next));
  return All;
}

static const FieldDecl &fieldOf(const ValueDecl &Member) {
  const auto *Indirect = dyn_cast<IndirectFieldDecl>(&Member);
  return Indirect ? *Indirect->getAnonField() : cast<FieldDecl>(Member);
}

/// Whether most of the struct's registers have a namesake at their offset, when
/// \p Member lies on \p Candidate.
bool SvdMatch::fits(const FieldDecl &Member,
                    const SvdRegister &Candidate) const {
  const ASTContext &Context = Member.getASTContext();
  SmallVector<const ValueDecl *, 32> Members = neighboursOf(Member);
  uint64_t Base = Candidate.Address;
  for (const ValueDecl *Next : Members)
    if (&fieldOf(*Next) == &Member)
      Base -= Context.getFieldOffset(Next) / 8;

  // The views of one register share an offset, and count once.
  llvm::SmallDenseSet<uint64_t, 32> Declared, Confirmed;
  for (const ValueDecl *Next : Members) {
    const FieldDecl &Field = fieldOf(*Next);
    if (Field.isBitField())
      continue;
    uint64_t Offset = Context.getFieldOffset(Next) / 8;
    bool IsThere = llvm::any_of(
        Device->overlapping(Base + Offset), [&](const SvdRegister *Here) {
          return Here->Address == Base + Offset && isNamesake(*Here, Field);
        });
    if (IsThere)
      Confirmed.insert(Offset);
    if (IsThere || !isFiller(Field))
      Declared.insert(Offset);
  }
  return Confirmed.size() >= 2 && Confirmed.size() * 4 >= Declared.size() * 3;
}

const SvdRegister *SvdMatch::search(const FieldDecl &Member) const {
  auto Matches = [&](const SvdRegister *Next) {
    return isNamesake(*Next, Member) && fits(Member, *Next);
  };
  auto First = llvm::find_if(WithEffects, Matches);
  if (First == WithEffects.end())
    return nullptr;
  for (const SvdRegister &Other : Device->Registers)
    if (lossesOf(Other) != lossesOf(**First) && Matches(&Other))
      return nullptr;
  return *First;
}

const SvdRegister *SvdMatch::registerOf(const FieldDecl &Member) {
  if (WithEffects.empty())
    return nullptr;
  auto [Entry, IsNew] = Known.try_emplace(&Member);
  if (IsNew)
    Entry->second = search(Member);
  return Entry->second;
}

} // namespace clang::embedded_align
