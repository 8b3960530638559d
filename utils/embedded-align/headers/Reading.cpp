#include "utils/embedded-align/headers/Reading.h"
#include "utils/embedded-align/project/gcc/emulation/TokenWatcher.h"
#include "clang/Lex/HeaderSearch.h"

namespace clang::embedded_align::tool {

/// A header that differs for each file is not saved for each.
constexpr size_t MaxChoices = 32;

class Reading::Listener : public PPCallbacks {
public:
  explicit Listener(Reading &R) : R(R), SM(R.PP.getSourceManager()) {}

private:
  IncludeLine lineAt(SourceLocation Where, StringRef Name, bool IsAngled,
                     OptionalFileEntryRef Found) const {
    return {R.Open.empty() ? nullptr : R.Open.back().Header,
            SM.getExpansionRange(Where).getEnd(), Name, IsAngled, Found};
  }

  void InclusionDirective(SourceLocation, const Token &Keyword, StringRef Name,
                          bool IsAngled, CharSourceRange Range,
                          OptionalFileEntryRef Found, StringRef Folder,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    IncludeLine Line = lineAt(Range.getBegin(), Name, IsAngled, Found);
    Line.Folder = Folder;
    tok::PPKeywordKind How = Keyword.getIdentifierInfo()->getPPKeywordID();
    bool IsForMacros = How == tok::pp___include_macros ||
                       (Line.In && R.Open.back().IsForMacros);
    SavedHeader *Header = R.Searches.open(Line, Kind, IsForMacros);
    R.Entering = {Header, {}, 0, IsForMacros, nullptr};
    if (!Header || How == tok::pp_import) {
      R.CanWait = false;
      R.stopSaving();
    }
    bool IsSaved = Line.In && R.Open.back().Choices;
    R.endSpan(Stretch::Include, IsSaved ? R.Searches.save(Line, Header) : 0,
              Line.Where);
  }
  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override {
    R.beginSpan();
  }
  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      R.enter(File);
    else if (!R.Open.empty() && Left == R.Open.back().File)
      R.leave();
  }
  void FileChanged(SourceLocation Where, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID Left) override {
    if (R.Writer && Reason == SystemHeaderPragma && Where.isFileID())
      R.Writer->becomesSystem(Where);
    else if (R.Writer && Left.isInvalid()) // `#line` renumbers what follows.
      R.stopSaving();
  }

  void HasInclude(SourceLocation Where, StringRef Name, bool IsAngled,
                  OptionalFileEntryRef Found,
                  SrcMgr::CharacteristicKind) override {
    if (R.Open.empty() || !R.Open.back().Choices)
      return;
    NameId Search =
        R.Searches.save(lineAt(Where, Name, IsAngled, Found), nullptr);
    if (R.Writer)
      R.Writer->probed(Search, Found.has_value());
  }
  void HasEmbed(SourceLocation, StringRef, bool,
                OptionalFileEntryRef) override {
    R.stopSaving();
  }
  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef,
                      const LexEmbedParametersResult &) override {
    R.stopSaving();
  }
  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    R.Pragma = PragmaEffect::Undecided;
    R.PragmaWord.clear();
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!R.Writer)
      return;
    const IdentifierInfo &Identifier = *Name.getIdentifierInfo();
    R.Writer->expands(Identifier, *Macro.getMacroInfo());
    if (!Macro.getMacroInfo()->isBuiltinMacro())
      return;
    if (Identifier.isStr("__FILE__"))
      R.Writer->spells(
          R.Known.Names.add(R.Visited.pathOf(R.Open.back().Visit)));
    if (llvm::is_contained({"__COUNTER__", "__INCLUDE_LEVEL__", "__BASE_FILE__",
                            "__DATE__", "__TIME__", "__TIMESTAMP__"},
                           Identifier.getName()))
      R.stopSaving();
  }
  void change(const Token &Name) {
    if (R.Writer)
      R.Writer->beforeChange(Name);
    NameId Changed = R.Defined.nameOf(*Name.getIdentifierInfo());
    R.Defined.follow(Changed, Latest);
    if (R.Writer)
      R.Writer->changed(Changed, Latest);
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    Latest = R.PP.getMacroInfo(Name.getIdentifierInfo());
    change(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    Latest = nullptr;
    change(Name);
  }

  Reading &R;
  const SourceManager &SM;
  MacroInfo *Latest = nullptr;
};

Reading::Reading(Library &Known, Preprocessor &PP, Frontend::FileSystem Disk,
                 Recorder &Inputs)
    : Known(Known), PP(PP), Visited(PP.getSourceManager()),
      Defined(Known, PP, Visited),
      Searches(Known, PP, std::move(Disk), Inputs) {
  ++Known.Parses;
}

Stretch *Reading::choose(std::list<Stretch> &Choices, Visits::Id Visit) {
  auto IsMet = [&](MacroNeed Need) {
    return Need.isMetBy(Defined.textOf(Need.Name));
  };
  auto IsSame = [&](std::pair<NameId, bool> Probe) {
    const SearchPath::Outcome *Now = Searches.repeat(Probe.first);
    return Now && Now->IsFound == Probe.second;
  };
  for (Stretch &Choice : Choices)
    if (llvm::all_of(Choice.Needs, IsMet) &&
        llvm::all_of(Choice.Probes, IsSame) &&
        (!Choice.Path || Known.Names[Choice.Path] == Visited.pathOf(Visit)))
      return &Choice;
  return nullptr;
}

bool Reading::isGuarded(const HeaderText &File) {
  return Defined.textOf(File.Once) || Defined.textOf(File.Guard);
}

/// Does what the header of \p Visit would, as far as that is known.
bool Reading::apply(Visits::Id Visit, unsigned Depth) {
  SavedHeader &Header = Visited.headerOf(Visit);
  for (Stretch *Next = choose(Header.Openings, Visit); Next;
       Next = choose(Next->Next, Visit)) {
    if (!Next->Tokens.empty())
      Spans.push_back(
          {Header.Text, &Next->Cut, 0, 0, Next, Visit, Defined.now()});
    for (const SavedMacro &Macro : Next->Changes)
      Defined.change(Macro, Visit);
    if (Next->SystemFrom)
      Visited.makeSystem(Visit, *Next->SystemFrom);
    switch (Next->EndsWith) {
    case Stretch::EndOfFile:
      return true;
    case Stretch::PushMacro:
      Defined.push(Next->Operand);
      break;
    case Stretch::PopMacro:
      Defined.pop(Next->Operand);
      break;
    case Stretch::Include:
      const SearchPath::Outcome *Found = Searches.repeat(Next->Operand);
      // Clang reports headers that include each other without end.
      if (!Found || Depth == 100)
        return false;
      if (!isGuarded(*Found->Header->Text) &&
          !apply(Visited.add(*Found, Visit, Next->IncludeOffset), Depth + 1))
        return false;
    }
  }
  return false;
}

/// Applies all of \p Entered or none of it.
bool Reading::trySaved(const OpenHeader &Entered) {
  if (isGuarded(*Entered.Header->Text))
    return true;
  size_t FirstSpan = Spans.size();
  MacroTable::Time Before = Defined.now();
  if (apply(Entered.Visit, 0)) {
    Defined.publishFrom(Before);
    return UsedSaved = true;
  }
  Spans.resize(FirstSpan);
  Defined.forgetFrom(Before);
  Visited.forgetFrom(Entered.Visit + 1);
  return false;
}

void Reading::enter(FileID File) {
  if (!Entering.Header)
    return;
  OpenHeader &Entered = Open.emplace_back(std::exchange(Entering, {}));
  Entered.File = File;
  Entered.Visit = Visited.add(*Entered.Header, File);
  if (trySaved(Entered))
    static_cast<Lexer *>(PP.getCurrentLexer())
        ->seek(Entered.Header->Text->Buffer->getBufferSize(),
               /*IsAtStartOfLine=*/true);
  else
    Entered.Choices = &Entered.Header->Openings;
  beginSpan();
}

void Reading::leave() {
  endSpan(Stretch::EndOfFile);
  OptionalFileEntryRef File =
      PP.getSourceManager().getFileEntryRefForID(Open.back().File);
  if (const IdentifierInfo *Guard =
          PP.getHeaderSearchInfo().getFileInfo(*File).getControllingMacro(
              nullptr))
    Open.back().Header->Text->Guard = Defined.nameOf(*Guard);
  Open.pop_back();
  beginSpan();
}

void Reading::stopSaving() {
  Writer.reset();
  Repeated = nullptr;
  if (!Open.empty())
    Open.back().Choices = nullptr;
}

void Reading::beginSpan() {
  if (Open.empty() || !Open.back().Choices)
    return;
  std::list<Stretch> &Choices = *Open.back().Choices;
  Repeated = choose(Choices, Open.back().Visit);
  if (!Repeated && Choices.size() < MaxChoices)
    Writer.emplace(Known, PP.getSourceManager(), Defined, Open.back().File);
}

void Reading::endSpan(Stretch::Ending How, NameId Operand,
                      SourceLocation Include) {
  size_t First = std::exchange(SpanStart, Tokens.size());
  ArrayRef<Token> Part = ArrayRef(Tokens).drop_front(First);
  if (Open.empty()) {
    Spans.push_back({nullptr, nullptr, First, Part.size()});
    return;
  }
  assert(!Repeated || Repeated->Tokens.size() == Part.size() ||
         PP.getDiagnostics().hasErrorOccurred());
  Stretch *Saved = Repeated;
  std::optional<Stretch> New;
  if (Writer && !PP.getDiagnostics().hasErrorOccurred())
    New = Writer->finish(Part);
  if (New) {
    Saved = &Open.back().Choices->emplace_back(std::move(*New));
    Saved->Cut = cutIntoChunks(Part, Defined);
    Saved->EndsWith = How;
    Saved->Operand = Operand;
    if (Include.isValid())
      Saved->IncludeOffset = PP.getSourceManager().getFileOffset(Include);
  }
  stopSaving();
  if (Saved)
    Open.back().Choices = &Saved->Next;
  if (!Part.empty())
    Spans.push_back({Open.back().Header->Text,
                     Saved
                         ? &Saved->Cut
                         : &Unsaved.emplace_back(cutIntoChunks(Part, Defined)),
                     First, Part.size()});
}

/// Clang has no callback for most pragmas, so their tokens are overheard.
void Reading::followPragma(const Token &Next) {
  if (Pragma == PragmaEffect::Undecided) {
    if (Next.isAnnotation() || Next.is(tok::raw_identifier) ||
        !Next.getIdentifierInfo()) {
      Pragma = PragmaEffect::None;
      return;
    }
    StringRef Word = Next.getIdentifierInfo()->getName();
    Pragma = PragmaWord.empty() ? effectOfPragma(Word, "")
                                : effectOfPragma(PragmaWord, Word);
    PragmaWord = Word;
    CanWait &= Pragma != PragmaEffect::OnParser;
    // In `_Pragma`, the end of a stretch could be in the middle of a macro.
    bool IsHidden =
        Next.getLocation().isMacroID() &&
        (Pragma == PragmaEffect::PushMacro || Pragma == PragmaEffect::PopMacro);
    if (IsHidden || Pragma == PragmaEffect::OnParser ||
        Pragma == PragmaEffect::OnPreprocessor)
      stopSaving();
  } else if (Next.is(tok::string_literal)) {
    PragmaWord = StringRef(PP.getSpelling(Next)).trim('"');
  } else if (Next.is(tok::eod)) {
    PragmaEffect Ended = std::exchange(Pragma, PragmaEffect::None);
    if (Ended == PragmaEffect::Once && !Open.empty()) {
      NameId Once = Open.back().Header->Text->Once;
      Defined.markOnce(Once);
      if (Writer)
        Writer->changed(Once, nullptr);
    } else if (Ended == PragmaEffect::PushMacro ||
               Ended == PragmaEffect::PopMacro) {
      NameId Name = Defined.nameOf(*PP.getIdentifierInfo(PragmaWord));
      bool Pushes = Ended == PragmaEffect::PushMacro;
      endSpan(Pushes ? Stretch::PushMacro : Stretch::PopMacro, Name);
      MacroTable::Time Before = Defined.now();
      Pushes ? Defined.push(Name) : Defined.pop(Name);
      Defined.publishFrom(Before);
      beginSpan();
    }
  }
}

bool Reading::readAll() {
  PP.addPPCallbacks(std::make_unique<Listener>(*this));
  // The emulations' watchers work with the parser, and so wait for it.
  TokenWatcher Others = takeTokenWatchers(PP);
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([this](const Token &Seen) {
    if (Writer)
      Writer->see(Seen);
    if (Pragma != PragmaEffect::None)
      followPragma(Seen);
  });
  Token Next;
  for (PP.Lex(Next); Next.isNot(tok::eof); PP.Lex(Next))
    // Visibility is nothing to the checks, and libstdc++ sets it everywhere.
    if (Next.isNot(tok::annot_pragma_vis))
      Tokens.push_back(Next);
  endSpan(Stretch::EndOfFile);
  Tokens.push_back(Next);
  PP.setPreprocessToken(false);
  PP.setTokenWatcher(std::move(Others));
  return CanWait && !PP.getDiagnostics().hasErrorOccurred();
}

} // namespace clang::embedded_align::tool
