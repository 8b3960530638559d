// A part of a preprocessed file, whose tokens are at hand or can be made again.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_TOKENSPAN_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_TOKENSPAN_H

#include "utils/embedded-align/headers/MacroTable.h"

namespace clang::embedded_align::tool {

struct TokenSpan {
  /// Null outside headers.
  const HeaderText *File;
  /// Null outside headers, where nothing is left out.
  const Chunks *Cut;
  /// The tokens that Clang has made, as positions in the list of all such.
  size_t First = 0, Count = 0;
  /// Set if it has made none.
  const Stretch *Saved = nullptr;
  Visits::Id In = 0;
  MacroTable::Time Began = 0;

  size_t size() const { return Saved ? Saved->Tokens.size() : Count; }
};

/// Makes the tokens of a saved span, each with the place and the history of
/// macro expansions that Clang would have given it.
class TokenMaker {
public:
  TokenMaker(const TokenSpan &Part, MacroTable &Defined)
      : Part(Part), Names(Defined.Known.Names), PP(Defined.PP),
        Defined(Defined) {}

  Token make(const SavedToken &Saved);

private:
  SourceLocation make(SavedLoc Where);
  SourceLocation make(const SavedPiece &Piece);

  const TokenSpan &Part;
  const NameList &Names;
  Preprocessor &PP;
  MacroTable &Defined;
  /// Where each piece begins, if it has been made.
  std::vector<SourceLocation> Pieces;
};

} // namespace clang::embedded_align::tool

#endif
