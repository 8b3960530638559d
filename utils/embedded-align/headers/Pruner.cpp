#include "utils/embedded-align/headers/Pruner.h"
#include "utils/embedded-align/headers/Meanings.h"
#include "utils/embedded-align/headers/Mentions.h"

namespace clang::embedded_align::tool {

Pruner::Pruner(Reading &File, bool KeepsMembers)
    : File(File), Known(File.Known) {
  Cutter State;
  for (auto [In, Next] : llvm::enumerate(File.Spans)) {
    // A header may be included in the middle of a declaration.
    if (!Next.Cut || !State.isBetweenChunks()) {
      addUncut(In, State);
      continue;
    }
    for (auto [Index, Own] : llvm::enumerate(Next.Cut->All))
      Parts.push_back({Own.Hash, Next.Cut->mentionsOf(Index), unsigned(In),
                       Next.Cut->beginOf(Index), Own.End});
    State = Next.Cut->Ending;
  }
  choose(KeepsMembers);
  makeTokens();
}

void Pruner::addUncut(unsigned In, Cutter &State) {
  const TokenSpan &Whole = File.Spans[In];
  ArrayRef<Token> Made = ArrayRef(File.Tokens).slice(Whole.First, Whole.Count);
  for (const Token &Next : Made)
    State.endsWith(Next.getKind());
  if (Whole.Saved)
    for (const SavedToken &Next : Whole.Saved->Tokens)
      State.endsWith(Next.Kind);
  if (!Whole.Cut)
    addMentions(Made, File.Defined, UncutMentions.emplace_back());
  Parts.push_back({0, Whole.Cut ? Whole.Cut->Mentions : UncutMentions.back(),
                   In, 0, unsigned(Whole.size())});
}

uint64_t Pruner::keyOf(const Part &P) {
  uint64_t Key = P.Hash;
  for (NameId Name : P.Mentions)
    Key = llvm::rotl(Key + Known.Declared[Name].Kinds, 29) * 0x9E3779B97F4A7C15;
  // A DenseMap keeps the two largest keys for itself.
  return Key >> 1;
}

void Pruner::declare(const Part &P) {
  if (P.Is)
    for (auto [Name, Kind] : P.Is->Declares)
      Known.Declared[Name].Kinds |= Kind;
  // What is not cut may declare any name that is new.
  if (!P.Hash)
    for (NameId Name : P.Mentions)
      if (DeclarationKinds &Kinds = Known.Declared[Name].Kinds; !Kinds)
        Kinds = 1;
}

void Pruner::await(NameId Name, Part *Declarer, const OptionalMember *Member) {
  Waiters.push_back(
      {Declarer, Member,
       std::exchange(Known.Declared[Name].LastWaiter, Waiters.size())});
}

void Pruner::keep(Part &P) {
  if (std::exchange(P.IsKept, true))
    return;
  if (P.IsWhole)
    return Unmarked.push_back(P.Mentions);
  Unmarked.push_back(P.Is->Mentions);
  for (const OptionalMember &Member : P.Is->Members)
    if (Known.Declared[Member.Name].IsNeeded)
      Unmarked.push_back(Member.Mentions);
    else
      await(Member.Name, nullptr, &Member);
}

void Pruner::need(NameId Name) {
  if (std::exchange(Known.Declared[Name].IsNeeded, true))
    return;
  for (unsigned At = Known.Declared[Name].LastWaiter; At;
       At = Waiters[At].Previous)
    if (Waiters[At].Member)
      Unmarked.push_back(Waiters[At].Member->Mentions);
    else
      keep(*Waiters[At].Declarer);
}

void Pruner::choose(bool KeepsMembers) {
  Known.Declared.clear();
  for (Part &P : Parts) {
    P.Is = P.Hash ? Known.Meanings.lookup(keyOf(P)) : nullptr;
    declare(P);
    bool IsInFull = !P.Is || File.Spans[P.In].File->IsParsedWhole;
    P.IsWhole = IsInFull || KeepsMembers || P.Is->Members.empty();
    if (IsInFull || P.Is->IsAlwaysParsed)
      keep(P);
    else
      for (NameId Name : llvm::make_first_range(P.Is->Declares))
        await(Name, &P, nullptr);
  }
  while (!Unmarked.empty()) {
    ArrayRef<NameId> Names = Unmarked.back();
    Unmarked.pop_back();
    for (NameId Name : Names)
      need(Name);
  }
}

void Pruner::makeTokens() {
  // A parser that has met an error may look past the end of the file.
  constexpr size_t Endings = 32;
  size_t Most = Endings;
  for (const Part &P : Parts)
    Most += P.IsKept ? P.End - P.Begin : 0;
  Kept.reserve(Most);

  std::optional<TokenMaker> Maker;
  const TokenSpan *From = nullptr;
  auto Add = [&](unsigned Begin, unsigned End) {
    if (From->Saved)
      for (unsigned Index = Begin; Index < End; ++Index)
        Kept.push_back(Maker->make(From->Saved->Tokens[Index]));
    else
      llvm::append_range(
          Kept, ArrayRef(File.Tokens).slice(From->First + Begin, End - Begin));
  };
  for (Part &P : Parts) {
    if (!P.IsKept)
      continue;
    if (std::exchange(From, &File.Spans[P.In]) != &File.Spans[P.In])
      Maker.emplace(*From, File.Defined);
    unsigned First = Kept.size(), Next = P.Begin;
    if (!P.IsWhole)
      for (const OptionalMember &Member : P.Is->Members)
        if (!Known.Declared[Member.Name].IsNeeded)
          Add(std::exchange(Next, P.Begin + Member.End),
              P.Begin + Member.Begin);
    Add(Next, P.End);
    P.Begin = First;
    P.End = Kept.size();
  }
  Kept.resize(Kept.size() + Endings, File.Tokens.back());
}

void Pruner::learn(const ASTContext &AST) {
  auto IsNew = [](const Part &P) { return P.Hash && !P.Is; };
  std::vector<ArrayRef<Token>> New;
  for (const Part &P : llvm::make_filter_range(Parts, IsNew))
    New.push_back(ArrayRef(Kept).slice(P.Begin, P.End - P.Begin));
  if (New.empty())
    return;
  std::vector<const Meaning *> Found = findMeanings(New, AST, File.Defined);
  // The keys of later chunks depend on what these have declared.
  Known.Declared.clear();
  auto Next = Found.begin();
  for (Part &P : Parts) {
    if (IsNew(P))
      Known.Meanings[keyOf(P)] = P.Is = *Next++;
    declare(P);
  }
}

} // namespace clang::embedded_align::tool
