#include "utils/embedded-align/headers/Pruner.h"
#include "checks/fixes/UnalignedTypes.h"
#include "utils/embedded-align/headers/Declarations.h"

namespace clang::embedded_align::tool {

/// The names that a C++ compiler looks up though the code does not have them.
constexpr StringRef ImpliedNames[] = {"align_val_t",
                                      "bad_alloc",
                                      "begin",
                                      "coroutine_handle",
                                      "coroutine_traits",
                                      "destroying_delete_t",
                                      "end",
                                      "get",
                                      "initializer_list",
                                      "nothrow",
                                      "partial_ordering",
                                      "source_location",
                                      "strong_ordering",
                                      "tuple_element",
                                      "tuple_size",
                                      "type_info",
                                      "weak_ordering"};

Pruner::Pruner(Reading &File) : File(File), Known(File.Known) {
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
  choose();
  makeTokens();
}

void Pruner::addUncut(unsigned In, Cutter &State) {
  const Span &Whole = File.Spans[In];
  ArrayRef<NameId> Mentions;
  if (Whole.Saved)
    for (const SavedToken &Next : Whole.Saved->Tokens)
      State.endsWith(Next.Kind);
  if (Whole.Cut)
    Mentions = Whole.Cut->Mentions;
  else
    UncutMentions.emplace_back();
  for (const Token &Next :
       ArrayRef(File.Tokens).slice(Whole.First, Whole.Count)) {
    State.endsWith(Next.getKind());
    if (!Whole.Cut && mayNameDeclaration(Next))
      UncutMentions.back().push_back(File.nameOf(Next));
  }
  Parts.push_back({0, Whole.Cut ? Mentions : ArrayRef(UncutMentions.back()), In,
                   0, unsigned(Whole.size())});
}

uint64_t Pruner::keyOf(const Part &P) {
  uint64_t Key = P.Hash;
  for (NameId Name : P.Mentions)
    Key = llvm::rotl(Key + Known.Declared[Name].Declarers, 29) *
          0x9E3779B97F4A7C15;
  // A DenseMap keeps the two largest keys for itself.
  return Key >> 1;
}

void Pruner::declare(const Part &P) {
  if (P.Is)
    for (NameId Name : P.Is->Declares)
      Known.Declared[Name].Declarers += P.Hash;
  // What is not cut may declare any name that is new.
  if (!P.Hash)
    for (NameId Name : P.Mentions)
      if (uint64_t &Sum = Known.Declared[Name].Declarers; !Sum)
        Sum = 1;
}

void Pruner::need(NameId Name) {
  Library::NameSlot &Slot = Known.Declared[Name];
  if (std::exchange(Slot.IsNeeded, true))
    return;
  for (unsigned At = Slot.LastDeclarer; At; At = Declarers[At].second)
    if (!std::exchange(Parts[Declarers[At].first].IsKept, true))
      Waiting.push_back(Declarers[At].first);
}

void Pruner::choose() {
  Known.Declared.clear();
  for (auto [Index, P] : llvm::enumerate(Parts)) {
    if (P.Hash)
      if (auto Found = Known.Meanings.find(keyOf(P));
          Found != Known.Meanings.end())
        P.Is = Found->second;
    declare(P);
    P.IsKept =
        !P.Is || P.Is->IsAlwaysParsed || File.Spans[P.In].File->IsParsedWhole;
    if (P.IsKept) {
      Waiting.push_back(Index);
      continue;
    }
    for (NameId Name : P.Is->Declares)
      Declarers.emplace_back(
          Index,
          std::exchange(Known.Declared[Name].LastDeclarer, Declarers.size()));
  }
  if (File.PP.getLangOpts().CPlusPlus)
    for (StringRef Name : ImpliedNames)
      need(Known.Names.add(Name));
  while (!Waiting.empty()) {
    const Part &P = Parts[Waiting.back()];
    Waiting.pop_back();
    for (NameId Name : P.Mentions)
      need(Name);
  }
}

void Pruner::makeTokens() {
  // A parser that has met an error may look past the end of the file.
  constexpr size_t Endings = 32;
  size_t Total = Endings;
  for (const Part &P : Parts)
    Total += P.IsKept ? P.End - P.Begin : 0;
  Kept.reserve(Total);

  std::optional<TokenMaker> Maker;
  const Span *Current = nullptr;
  for (Part &P : Parts) {
    if (!P.IsKept)
      continue;
    const Span &From = File.Spans[P.In];
    unsigned First = Kept.size(), Count = P.End - P.Begin;
    if (std::exchange(Current, &From) != &From)
      Maker.emplace(From, Known.Names, File.PP, File.Defined, File.Visited);
    if (From.Saved)
      for (const SavedToken &Next :
           ArrayRef(From.Saved->Tokens).slice(P.Begin, Count))
        Kept.push_back(Maker->make(Next));
    else
      llvm::append_range(
          Kept, ArrayRef(File.Tokens).slice(From.First + P.Begin, Count));
    P.Begin = First;
    P.End = Kept.size();
  }
  Kept.resize(Total, File.Tokens.back());
}

void Pruner::learn(ASTContext &AST) {
  auto IsNew = [](const Part &P) { return P.Hash && !P.Is; };
  llvm::DenseMap<SourceLocation, unsigned> PartAt;
  for (auto [Index, P] : llvm::enumerate(Parts))
    if (IsNew(P))
      for (const Token &Next : ArrayRef(Kept).slice(P.Begin, P.End - P.Begin))
        PartAt[Next.getLocation()] = Index;
  if (PartAt.empty())
    return;

  llvm::DenseMap<unsigned, SmallVector<NameId, 2>> Names;
  llvm::DenseSet<unsigned> Always;
  forEachDeclaration(AST, [&](const Decl &D) {
    // If a cut has gone through it, all its parts stay.
    SmallVector<unsigned, 3> Touched;
    for (SourceLocation Where :
         {D.getBeginLoc(), D.getLocation(), D.getEndLoc()})
      if (auto Found = PartAt.find(Where); Found != PartAt.end())
        Touched.push_back(Found->second);
    if (Touched.empty())
      return;
    const IdentifierInfo *Name = nameThatUses(D);
    if (Name)
      Names[Touched.front()].push_back(File.Defined.nameOf(*Name));
    if (!Name || Touched.size() < 3 || !llvm::all_equal(Touched) ||
        mayNameUnalignedType(Name->getName()))
      for (unsigned Index = *llvm::min_element(Touched);
           Index <= *llvm::max_element(Touched); ++Index)
        Always.insert(Index);
  });

  Known.Declared.clear();
  for (auto [Index, P] : llvm::enumerate(Parts)) {
    if (IsNew(P)) {
      SmallVector<NameId, 2> Own = Names.lookup(Index);
      P.Is = {ArrayRef(Own).copy(Known.Arena),
              Own.empty() || Always.contains(Index)};
      Known.Meanings[keyOf(P)] = *P.Is;
    }
    declare(P);
  }
}

} // namespace clang::embedded_align::tool
