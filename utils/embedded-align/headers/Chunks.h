// Cuts preprocessed tokens into declarations, without parsing them.
//
// The cuts are a guess from brackets and keywords. A chunk is left out of a
// parse only after another parse has shown that it holds whole declarations.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_CHUNKS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_CHUNKS_H

#include "utils/embedded-align/headers/Names.h"
#include "clang/Lex/Token.h"

namespace clang::embedded_align::tool {

/// Finds the ends of declarations. The braces of a namespace or of
/// `extern "C"` are chunks of their own, so that what they hold can be cut.
class Cutter {
public:
  /// Takes the next token, and says whether a chunk ends with it.
  bool endsWith(tok::TokenKind Next);
  bool isBetweenChunks() const { return Last == tok::eof; }

private:
  bool endsAtTop(tok::TokenKind Next);

  tok::TokenKind Last = tok::eof;
  unsigned Depth = 0;
  /// What a brace would open here.
  enum { Data, Tag, Body, Scope } Brace = Data;
};

struct Chunk {
  /// Of its tokens. It is 0 if it is unfinished or has a pragma, and so is
  /// always parsed.
  uint64_t Hash;
  /// Where its tokens and its names end in their lists.
  uint32_t End, MentionsEnd;
};

struct Chunks {
  std::vector<Chunk> All;
  /// The names that the parser may look up for each chunk.
  std::vector<NameId> Mentions;
  /// The state after the last token.
  Cutter Ending;

  uint32_t beginOf(size_t Index) const {
    return Index ? All[Index - 1].End : 0;
  }
  ArrayRef<NameId> mentionsOf(size_t Index) const {
    return ArrayRef(Mentions)
        .take_front(All[Index].MentionsEnd)
        .drop_front(Index ? All[Index - 1].MentionsEnd : 0);
  }
};

class MacroTable;

/// Cuts \p Tokens as if a declaration began with the first.
Chunks cutIntoChunks(ArrayRef<Token> Tokens, MacroTable &Defined);

} // namespace clang::embedded_align::tool

#endif
