#include "utils/embedded-align/preamble/Opening.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

/// Defining a macro takes about as long as parsing this many tokens.
constexpr uint64_t TokensPerMacro = 3;

OpeningWatcher::OpeningWatcher(Preprocessor &PP, Listener &Client,
                               const HeaderPrefix *Precompiled)
    : PP(PP), Client(Client), Precompiled(Precompiled) {}

/// The current file, if its opening still goes on.
OpeningWatcher::Frame *OpeningWatcher::opening() {
  if (Stack.empty())
    return nullptr;
  Stack.back().IsOpening &= TokensSeen == PP.getTokenCount();
  TokensSeen = PP.getTokenCount();
  return Stack.back().IsOpening ? &Stack.back() : nullptr;
}

void OpeningWatcher::InclusionDirective(SourceLocation Hash,
                                        const Token &Keyword, StringRef Name,
                                        bool IsAngled, CharSourceRange,
                                        OptionalFileEntryRef File, StringRef,
                                        StringRef, const Module *, bool,
                                        SrcMgr::CharacteristicKind) {
  NextInclude.clear();
  Frame *Top = opening();
  if (!Top || !File ||
      Keyword.getIdentifierInfo()->getPPKeywordID() != tok::pp_include)
    return;
  const SourceManager &SM = PP.getSourceManager();
  Top->Path = llvm::hash_combine(Top->Path, SM.getFileOffset(Hash), Name);

  // `#include_next` in a header goes on from the folder in which the search
  // found it, so only a neighbour of its includer is named by its path.
  SmallString<256> Beside(
      SM.getFileEntryRefForID(Top->File)->getDir().getName());
  llvm::sys::path::append(Beside, Name);
  if (!IsAngled && Beside == File->getName()) {
    PP.getFileManager().makeAbsolutePath(Beside);
    Name = Beside;
  }
  NextInclude = ("#include " + Twine(IsAngled ? '<' : '"') + Name +
                 Twine(IsAngled ? '>' : '"') + "\n")
                    .str();
}

void OpeningWatcher::FileSkipped(const FileEntryRef &, const Token &,
                                 SrcMgr::CharacteristicKind) {
  if (Frame *Top = opening();
      Top && Precompiled && Top->Path == Precompiled->LeadInPath) {
    for (Frame &Open : Stack)
      Open.Before = Open.Finished = Precompiled->Includes;
    Precompiled = nullptr;
    Client.confirmed();
  }
  NextInclude.clear();
}

void OpeningWatcher::enter(FileID File, bool IsSystem) {
  Frame Entered{File, LeadInMacros.size(), /*IsOpening=*/Stack.empty()};
  if (Frame *Top = opening(); Top && !NextInclude.empty()) {
    Entered.Include = NextInclude;
    Entered.Before = Entered.Finished = Top->Finished;
    Entered.Path = Top->Path;
    // What a system header includes is one too, and would not be at the front.
    Entered.IsOpening = !IsSystem;
    if (!Precompiled)
      Client.entering({Top->Finished + NextInclude, Top->Path}, LeadInMacros);
  }
  NextInclude.clear();
  Stack.push_back(std::move(Entered));
}

void OpeningWatcher::leave() {
  opening();
  Frame Left = std::move(Stack.back());
  Stack.pop_back();
  LeadInMacros.resize(Left.FirstMacro);
  // The command line's macros and includes are at the front of every preamble.
  if (Stack.empty() || Left.File == PP.getPredefinesFileID())
    return;
  OptionalFileEntryRef File =
      PP.getSourceManager().getFileEntryRefForID(Left.File);
  if (Precompiled || Left.Include.empty() || !File ||
      !PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(*File)) {
    Stack.back().IsOpening = false;
    return;
  }
  Stack.back().Finished = Left.Before + Left.Include;
  Client.parsed(Stack.back().Finished,
                TokensSeen + MacroCount * TokensPerMacro);
}

void OpeningWatcher::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                      SrcMgr::CharacteristicKind Kind, FileID,
                                      SourceLocation) {
  if (Reason == LexedFileChangeReason::EnterFile)
    enter(File, SrcMgr::isSystem(Kind));
  else if (!Stack.empty())
    leave();
}

void OpeningWatcher::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  const SourceManager &SM = PP.getSourceManager();
  if (Frame *Top = opening())
    Top->Path =
        llvm::hash_combine(Top->Path, SM.getFileOffset(Range.getBegin()),
                           SM.getFileOffset(Range.getEnd()));
}

void OpeningWatcher::PragmaDirective(SourceLocation Where,
                                     PragmaIntroducerKind) {
  // `#pragma pack` would apply to the headers that follow.
  if (Frame *Top = opening())
    Top->IsOpening =
        std::strncmp(PP.getSourceManager().getCharacterData(Where),
                     "#pragma once", std::strlen("#pragma once")) == 0;
}

void OpeningWatcher::changeMacro(const Token &Name) {
  ++MacroCount;
  if (opening())
    LeadInMacros.push_back(Name.getIdentifierInfo()->getName());
}

void OpeningWatcher::MacroDefined(const Token &Name, const MacroDirective *) {
  changeMacro(Name);
}

void OpeningWatcher::MacroUndefined(const Token &Name, const MacroDefinition &,
                                    const MacroDirective *) {
  changeMacro(Name);
}

} // namespace clang::embedded_align::tool
