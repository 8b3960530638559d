#include "checks/model/lowering/Packing.h"
#include "checks/model/Types.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using llvm::Align;

namespace clang::embedded_align {

std::optional<Packing> packingOf(const FieldDecl &Field) {
  const RecordDecl &Record = *Field.getParent();
  const ASTContext &Context = Field.getASTContext();
  std::optional<Packing> Found;
  if (Field.hasAttr<PackedAttr>() || Record.hasAttr<PackedAttr>())
    Found = {Record.hasAttr<PackedAttr>() ? Packing::RecordAttribute
                                          : Packing::FieldAttribute,
             &Field,
             llvm::MaybeAlign(Field.getMaxAlignment() / 8).valueOrOne()};
  else if (const auto *Limit = Record.getAttr<MaxFieldAlignmentAttr>())
    Found = {Packing::Pragma, &Field, Align(Limit->getAlignment() / 8)};
  else if (unsigned Limit = Context.getLangOpts().PackStruct)
    Found = {Packing::Flag, &Field, Align(llvm::bit_floor(Limit))};
  if (!Found)
    return std::nullopt;

  QualType Element = Context.getBaseElementType(Field.getType());
  if (!hasLayout(Element) ||
      Found->Alignment >= Context.getTypeAlignInChars(Element).getAsAlign())
    return std::nullopt;
  return Found;
}

// The AST does not say which pragma packed a struct, and clangd does not replay
// the pragmas of its preamble, so they are read from the text.
void PackingSites::scan(FileID File) {
  const SourceManager &SM = M.context().getSourceManager();
  std::optional<llvm::MemoryBufferRef> Text = SM.getBufferOrNone(File);
  if (!Scanned.insert(File).second || !Text ||
      !Text->getBuffer().contains("pack"))
    return;
  Lexer Raw(File, *Text, SM, M.context().getLangOpts());
  Token Next;
  auto Accept = [&](StringRef Word) {
    Raw.LexFromRawLexer(Next);
    return Next.is(tok::raw_identifier) && Next.getRawIdentifier() == Word;
  };
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    PackPragma Pragma{Next.getLocation()};
    if (Next.isNot(tok::hash) || !Accept("pragma") || !Accept("pack"))
      continue;
    while (!Next.isOneOf(tok::r_paren, tok::eof)) {
      Pragma.Pushes |= Accept("push");
      if (Next.is(tok::raw_identifier))
        Pragma.Pops |= Next.getRawIdentifier() == "pop";
      else if (Next.is(tok::numeric_constant))
        StringRef(Next.getLiteralData(), Next.getLength())
            .getAsInteger(0, Pragma.Value);
    }
    auto IsEarlier = [&](const PackPragma &A, const PackPragma &B) {
      return SM.isBeforeInTranslationUnit(A.Where, B.Where);
    };
    Pragmas.insert(llvm::upper_bound(Pragmas, Pragma, IsEarlier), Pragma);
  }
}

SourceLocation PackingSites::pragmaAt(SourceLocation Record, Align Value) {
  const SourceManager &SM = M.context().getSourceManager();
  // A pragma that is left open reaches into other files, also from a preamble.
  auto ScanEntry = [&](const SrcMgr::SLocEntry &Entry) {
    if (Entry.isFile())
      scan(SM.getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset())));
  };
  if (Scanned.empty()) {
    for (unsigned I = 0; I < SM.loaded_sloc_entry_size(); ++I)
      ScanEntry(SM.getLoadedSLocEntry(I));
    for (unsigned I = 1; I < SM.local_sloc_entry_size(); ++I)
      ScanEntry(SM.getLocalSLocEntry(I));
  }

  SmallVector<const PackPragma *, 4> Stack = {nullptr};
  for (const PackPragma &Pragma : Pragmas) {
    if (!SM.isBeforeInTranslationUnit(Pragma.Where, Record))
      break;
    if (Pragma.Pushes)
      Stack.push_back(Stack.back());
    else if (Pragma.Pops && Stack.size() > 1)
      Stack.pop_back();
    // One of another value that seems to hold has been skipped by an `#if`.
    if (Pragma.Value ? Pragma.Value == Value.value()
                     : !Pragma.Pushes && !Pragma.Pops)
      Stack.back() = &Pragma;
  }
  // The text also holds pragmas that `#if` skips, and lacks those in macros.
  if (!Stack.back() || Stack.back()->Value != Value.value())
    return {};
  return Stack.back()->Where;
}

SourceLocation PackingSites::locate(const Packing &Packed) {
  const RecordDecl &Record = Packed.record();
  SourceLocation Where;
  if (Packed.Is == Packing::RecordAttribute)
    Where = Record.getAttr<PackedAttr>()->getLocation();
  else if (Packed.Is == Packing::FieldAttribute)
    Where = Packed.Field->getAttr<PackedAttr>()->getLocation();
  // Clang heeds the pragma at the start of a struct, and GCC that at its end.
  for (SourceLocation Edge : {Record.getBeginLoc(), Record.getEndLoc()})
    if (Packed.Is == Packing::Pragma && Where.isInvalid())
      Where = pragmaAt(M.context().getSourceManager().getExpansionLoc(Edge),
                       Packed.Alignment);
  return Where.isValid() ? Where : Record.getLocation();
}

} // namespace clang::embedded_align
