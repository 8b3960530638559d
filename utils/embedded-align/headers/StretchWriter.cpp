#include "utils/embedded-align/headers/StretchWriter.h"
#include "clang/Sema/Sema.h"

namespace clang::embedded_align::tool {

/// In Library::Needs, a macro that the stretch itself has set.
constexpr unsigned IsOwn = ~0U;

StretchWriter::StretchWriter(Library &Known, const SourceManager &SM,
                             MacroTable &Defined, FileID File)
    : Known(Known), SM(SM), Defined(Defined),
      Start(SM.getLocForStartOfFile(File)), Size(SM.getFileIDSize(File)) {
  Known.Needs.clear();
}

void StretchWriter::need(NameId Name, MacroText Text) {
  unsigned &Position = Known.Needs[Name];
  if (!Position) {
    Out.Needs.push_back({Name, Text});
    Position = Out.Needs.size();
  } else if (Position != IsOwn && Text > MacroForm) {
    Out.Needs[Position - 1].Text = Text;
  }
}

void StretchWriter::settle() {
  for (const IdentifierInfo *Seen : llvm::make_first_range(Unsettled)) {
    NameId Name = Defined.nameOf(*Seen);
    need(Name, Defined.textOf(Name) & MacroForm);
  }
  Unsettled.clear();
}

void StretchWriter::expands(const IdentifierInfo &Identifier,
                            const MacroInfo &Macro) {
  NameId Name = Defined.nameOf(Identifier);
  need(Name, Defined.textOf(Name));
  if (!Macro.tokens_empty() && Defined.textOf(Name))
    Bodies[Macro.getReplacementToken(0).getLocation()] = Name;
}

void StretchWriter::beforeChange(const Token &Name) {
  while (!Unsettled.empty() && Unsettled.back().second >= Name.getLocation() &&
         offsetOf(Unsettled.back().second) <= Size)
    Unsettled.pop_back();
  settle();
}

void StretchWriter::changed(NameId Name, const MacroInfo *Macro) {
  Known.Needs[Name] = IsOwn;
  Out.Changes.push_back({Name, Defined.textOf(Name)});
  if (!Macro)
    return;
  SmallVector<NameId> Parameters;
  for (const IdentifierInfo *Parameter : Macro->params())
    Parameters.push_back(Defined.nameOf(*Parameter));
  SmallVector<SavedToken, 16> Body;
  for (const Token &Next : Macro->tokens())
    Body.push_back(save(Next));
  SavedMacro &Saved = Out.Changes.back();
  Saved.Begin = offsetOf(Macro->getDefinitionLoc());
  Saved.End = offsetOf(Macro->getDefinitionEndLoc());
  Saved.Parameters = ArrayRef(Parameters).copy(Known.Arena);
  Saved.Body = ArrayRef(Body).copy(Known.Arena);
  Saved.IsC99Varargs = Macro->isC99Varargs();
  Saved.IsGNUVarargs = Macro->isGNUVarargs();
  Saved.HasCommaPasting = Macro->hasCommaPasting();
}

SavedPiece StretchWriter::saveExpansion(FileID Range) {
  const SrcMgr::ExpansionInfo &Made = SM.getSLocEntry(Range).getExpansion();
  return {Made.isMacroArgExpansion() ? SavedPiece::Argument
                                     : SavedPiece::Expansion,
          0,
          SM.getFileIDSize(Range),
          save(Made.getSpellingLoc()),
          save(Made.getExpansionLocStart()),
          save(Made.getExpansionLocEnd())};
}

SavedLoc StretchWriter::save(SourceLocation Where) {
  if (offsetOf(Where) <= Size)
    return {0, offsetOf(Where)};
  auto [Range, Offset] =
      Where.isMacroID() ? SM.getDecomposedLoc(Where) : std::pair(FileID(), 0U);
  SourceLocation First = Where.getLocWithOffset(-int(Offset));
  if (uint32_t Position = Pieces.lookup(First))
    return {Position, Offset};

  SavedPiece Piece{SavedPiece::MacroBody, Bodies.lookup(Where)};
  if (Where.isMacroID())
    Piece = saveExpansion(Range);
  else if (!Piece.Name && Where.isValid() &&
           SM.getBufferName(Where) == "<scratch space>")
    Piece = {SavedPiece::Scratch, Known.Names.add(SM.getCharacterData(Where))};
  else
    IsLost |= !Piece.Name;
  Out.Pieces.push_back(Piece);
  return {Pieces[First] = Out.Pieces.size(), Offset};
}

SavedToken StretchWriter::save(const Token &Next) {
  SavedToken Saved{save(Next.getLocation()), 0, 0, Next.getKind(),
                   uint16_t(Next.getFlags())};
  if (Next.is(tok::annot_pragma_pack)) {
    const auto &Pack =
        *static_cast<const Sema::PragmaPackInfo *>(Next.getAnnotationValue());
    Saved.Name = Out.Packs.size();
    Out.Packs.push_back({unsigned(Pack.Action), Known.Names.add(Pack.SlotLabel),
                         Pack.Alignment.is(tok::numeric_constant)
                             ? save(Pack.Alignment)
                             : SavedToken{}});
  } else if (Next.isAnnotation()) {
    IsLost = true;
  } else {
    Saved.Length = Next.getLength();
    if (const IdentifierInfo *Identifier = Next.getIdentifierInfo())
      Saved.Name = Defined.nameOf(*Identifier);
  }
  return Saved;
}

std::optional<Stretch> StretchWriter::finish(ArrayRef<Token> Tokens) {
  settle();
  Out.Tokens.reserve(Tokens.size());
  for (const Token &Next : Tokens)
    Out.Tokens.push_back(save(Next));
  if (IsLost)
    return std::nullopt;
  Out.Changes.shrink_to_fit();
  Out.Pieces.shrink_to_fit();
  Known.Bytes += sizeof(Stretch) + Out.Needs.capacity() * sizeof(MacroNeed) +
                 Out.Changes.size() * sizeof(SavedMacro) +
                 Out.Pieces.size() * sizeof(SavedPiece) +
                 Out.Tokens.size() * (sizeof(SavedToken) + sizeof(NameId));
  return std::move(Out);
}

} // namespace clang::embedded_align::tool
