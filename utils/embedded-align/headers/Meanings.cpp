#include "utils/embedded-align/headers/Meanings.h"
#include "utils/embedded-align/headers/Declarations.h"
#include "utils/embedded-align/headers/Mentions.h"
#include "clang/AST/DeclCXX.h"

namespace clang::embedded_align::tool {

namespace {

class MeaningFinder {
public:
  MeaningFinder(ArrayRef<ArrayRef<Token>> Chunks, MacroTable &Defined)
      : Chunks(Chunks), Defined(Defined), Drafts(Chunks.size()) {
    size_t Count = 0;
    for (ArrayRef<Token> Tokens : Chunks)
      Count += Tokens.size();
    Positions.reserve(Count);
    for (auto [Chunk, Tokens] : llvm::enumerate(Chunks))
      for (auto [Index, Next] : llvm::enumerate(Tokens))
        Positions[Next.getLocation()] = {unsigned(Chunk), unsigned(Index)};
  }

  void add(const Decl &D);
  const Meaning *finish(size_t Chunk);

private:
  struct Position {
    unsigned Chunk, Token;
  };
  struct Draft {
    SmallVector<std::pair<NameId, DeclarationKinds>, 2> Names;
    bool IsAlwaysParsed = false, IsAssertion = false;
    SmallVector<OptionalMember, 0> Members;
  };

  /// Of those of its first token, its name and its last that are in a chunk.
  SmallVector<Position, 3> positionsOf(const Decl &D) const {
    SmallVector<Position, 3> Found;
    const SourceManager &SM = Defined.PP.getSourceManager();
    for (SourceLocation Where :
         {D.getBeginLoc(), D.getLocation(), D.getEndLoc()}) {
      auto At = Positions.find(Where);
      // The parser cuts the `>>` that ends two lists of arguments in two.
      if (At == Positions.end() && Where.isValid() &&
          *SM.getCharacterData(Where) == '>')
        At = Positions.find(Where.getLocWithOffset(-1));
      if (At != Positions.end())
        Found.push_back(At->second);
    }
    return Found;
  }
  void addMember(const NamedDecl &Member, unsigned Chunk);
  ArrayRef<NameId> takeMentions();

  ArrayRef<ArrayRef<Token>> Chunks;
  MacroTable &Defined;
  std::vector<Draft> Drafts;
  llvm::DenseMap<SourceLocation, Position> Positions;
  std::vector<NameId> Mentions;
};

} // namespace

void MeaningFinder::addMember(const NamedDecl &Member, unsigned Chunk) {
  SmallVector<Position, 3> At = positionsOf(Member);
  if (At.size() < 3)
    return;
  ArrayRef<Token> Tokens = Chunks[Chunk];
  unsigned Begin = At.front().Token, End = At.back().Token + 1;
  // Only the tokens can show that it shares them with nothing else.
  if (Begin && !Tokens[Begin - 1].isOneOf(tok::semi, tok::colon, tok::l_brace,
                                          tok::r_brace))
    return;
  if (Tokens[End - 1].isNot(tok::r_brace)) {
    if (End == Tokens.size() || Tokens[End].isNot(tok::semi))
      return;
    ++End;
  }
  // `struct Part *part();` may declare the struct too.
  bool IsTemplate = Tokens[Begin].is(tok::kw_template);
  for (const Token &Next : Tokens.slice(Begin, End - Begin))
    if (Next.isOneOf(tok::kw_struct, tok::kw_union, tok::kw_enum) ||
        (Next.is(tok::kw_class) && !IsTemplate))
      return;
  Drafts[Chunk].Members.push_back(
      {Defined.nameOf(*Member.getIdentifier()), Begin, End, {}});
}

void MeaningFinder::add(const Decl &D) {
  SmallVector<Position, 3> At = positionsOf(D);
  if (At.empty())
    return;
  auto [First, Last] =
      std::minmax_element(At.begin(), At.end(), [](Position A, Position B) {
        return A.Chunk < B.Chunk;
      });
  bool IsInOne = At.size() == 3 && First->Chunk == Last->Chunk;
  if (IsInOne && isa<StaticAssertDecl>(D)) {
    Drafts[First->Chunk].IsAssertion = true;
    return;
  }
  SmallVector<const IdentifierInfo *, 2> Names = namesThatUse(D);
  bool IsAlwaysParsed = !IsInOne || Names.empty();
  for (const IdentifierInfo *Name : Names) {
    Drafts[First->Chunk].Names.emplace_back(Defined.nameOf(*Name), kindOf(D));
    IsAlwaysParsed |= isAlwaysMentioned(Name->getName(), D.getLangOpts());
  }
  // If a cut has gone through it, all its chunks stay.
  for (unsigned Chunk = First->Chunk; Chunk <= Last->Chunk; ++Chunk)
    Drafts[Chunk].IsAlwaysParsed |= IsAlwaysParsed;
  if (IsInOne)
    for (const NamedDecl *Member : optionalMembers(D))
      addMember(*Member, First->Chunk);
}

ArrayRef<NameId> MeaningFinder::takeMentions() {
  ArrayRef<NameId> Saved = ArrayRef(Mentions).copy(Defined.Known.Arena);
  Mentions.clear();
  return Saved;
}

const Meaning *MeaningFinder::finish(size_t Chunk) {
  Draft &Own = Drafts[Chunk];
  ArrayRef<Token> Tokens = Chunks[Chunk];
  llvm::BumpPtrAllocator &Arena = Defined.Known.Arena;
  auto *Found = new (Arena)
      Meaning{ArrayRef(Own.Names).copy(Arena),
              Own.IsAlwaysParsed || (Own.Names.empty() && !Own.IsAssertion)};
  if (Own.Members.empty())
    return Found;
  for (OptionalMember &Member : Own.Members) {
    addMentions(Tokens.slice(Member.Begin, Member.End - Member.Begin), Defined,
                Mentions);
    Member.Mentions = takeMentions();
  }
  unsigned Next = 0;
  for (const OptionalMember &Member : Own.Members) {
    addMentions(Tokens.slice(Next, Member.Begin - Next), Defined, Mentions);
    Next = Member.End;
  }
  addMentions(Tokens.drop_front(Next), Defined, Mentions);
  Found->Mentions = takeMentions();
  Found->Members = ArrayRef(Own.Members).copy(Arena);
  return Found;
}

std::vector<const Meaning *> findMeanings(ArrayRef<ArrayRef<Token>> Chunks,
                                          const ASTContext &AST,
                                          MacroTable &Defined) {
  MeaningFinder Finder(Chunks, Defined);
  forEachDeclaration(AST, [&](const Decl &D) { Finder.add(D); });
  std::vector<const Meaning *> All;
  All.reserve(Chunks.size());
  for (size_t Chunk = 0; Chunk < Chunks.size(); ++Chunk)
    All.push_back(Finder.finish(Chunk));
  return All;
}

} // namespace clang::embedded_align::tool
