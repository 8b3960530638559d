#include "utils/embedded-align/headers/TokenSpan.h"
#include "utils/embedded-align/project/vendor/emulation/Tokens.h"

namespace clang::embedded_align::tool {

SourceLocation TokenMaker::make(const SavedPiece &Piece) {
  if (Piece.Is == SavedPiece::MacroBody)
    return Defined.bodyOf(Piece.Name, Part.Began);
  if (Piece.Is == SavedPiece::Scratch) {
    Token Text;
    Text.startToken();
    PP.CreateString(Names[Piece.Name], Text);
    return Text.getLocation();
  }
  SourceManager &SM = PP.getSourceManager();
  SourceLocation Spelling = make(Piece.Spelling), Begin = make(Piece.Begin);
  return Piece.Is == SavedPiece::Argument
             ? SM.createMacroArgExpansionLoc(Spelling, Begin, Piece.Length)
             : SM.createExpansionLoc(Spelling, Begin, make(Piece.End),
                                     Piece.Length);
}

SourceLocation TokenMaker::make(SavedLoc Where) {
  if (!Where.Piece)
    return Defined.Visited.locate(Part.In, Where.Offset);
  Pieces.resize(Part.Saved->Pieces.size());
  SourceLocation &Start = Pieces[Where.Piece - 1];
  if (Start.isInvalid())
    Start = make(Part.Saved->Pieces[Where.Piece - 1]);
  return Start.getLocWithOffset(Where.Offset);
}

Token TokenMaker::make(const SavedToken &Saved) {
  SourceLocation Where = make(Saved.Where);
  if (Saved.Kind == tok::annot_pragma_pack) {
    const SavedPack &Pack = Part.Saved->Packs[Saved.Name];
    return packPragma(PP, Where,
                      {Sema::PragmaMsStackAction(Pack.Action),
                       Names[Pack.Label],
                       Pack.Alignment.Length ? make(Pack.Alignment) : Token()});
  }
  Token Made = startToken(Saved, Where);
  if (Saved.Name)
    Made.setIdentifierInfo(&Defined.identifierOf(Saved.Name));
  else if (Made.isLiteral())
    Made.setLiteralData(PP.getSourceManager().getCharacterData(Where));
  return Made;
}

} // namespace clang::embedded_align::tool
