#include "utils/embedded-align/headers/Chunks.h"
#include "utils/embedded-align/headers/Mentions.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align::tool {

bool Cutter::endsAtTop(tok::TokenKind Next) {
  switch (Next) {
  case tok::kw_struct:
  case tok::kw_union:
  case tok::kw_enum:
  case tok::kw_class:
    Brace = Tag;
    return false;
  case tok::kw_namespace:
    Brace = Scope;
    return false;
  case tok::l_paren:
    if (!llvm::is_contained({tok::kw___attribute, tok::kw___declspec,
                             tok::kw_alignas, tok::kw__Alignas},
                            Last))
      Brace = Body;
    return false;
  case tok::l_brace:
    if (Last == tok::equal)
      Brace = Data;
    return Brace == Scope || Last == tok::string_literal;
  case tok::annot_pragma_pack:
    return isBetweenChunks();
  default:
    return Next == tok::semi || Next == tok::r_brace;
  }
}

bool Cutter::endsWith(tok::TokenKind Next) {
  bool Ends = !Depth && endsAtTop(Next);
  if (Next == tok::l_paren || Next == tok::l_square || Next == tok::l_brace)
    ++Depth;
  else if (Depth && (Next == tok::r_paren || Next == tok::r_square))
    --Depth;
  else if (Depth && Next == tok::r_brace)
    Ends = !--Depth && Brace == Body;
  Last = Next;
  if (Ends)
    *this = {};
  return Ends;
}

Chunks cutIntoChunks(ArrayRef<Token> Tokens, MacroTable &Defined) {
  Chunks Cut;
  SmallVector<uint32_t, 256> Words;
  bool HasPragma = false;
  for (auto [Index, Next] : llvm::enumerate(Tokens)) {
    HasPragma |= Next.isAnnotation();
    Words.push_back(Next.getKind());
    if (Next.is(tok::identifier) || Next.isLiteral())
      Words.push_back(nameOf(Next, Defined));
    bool Ends = Cut.Ending.endsWith(Next.getKind());
    if (!Ends && Index + 1 < Tokens.size())
      continue;
    addMentions(
        Tokens.take_front(Index + 1).drop_front(Cut.beginOf(Cut.All.size())),
        Defined, Cut.Mentions);
    uint64_t Hash = llvm::xxh3_64bits(StringRef(
        reinterpret_cast<const char *>(Words.data()), Words.size_in_bytes()));
    Cut.All.push_back({Ends && !HasPragma ? Hash | 1 : 0, uint32_t(Index + 1),
                       uint32_t(Cut.Mentions.size())});
    Words.clear();
    HasPragma = false;
  }
  return Cut;
}

} // namespace clang::embedded_align::tool
