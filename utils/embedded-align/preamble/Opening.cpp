#include "utils/embedded-align/preamble/Opening.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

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
                                        bool, CharSourceRange,
                                        OptionalFileEntryRef File, StringRef,
                                        StringRef, const Module *, bool,
                                        SrcMgr::CharacteristicKind Kind) {
  NextInclude.clear();
  const SourceManager &SM = PP.getSourceManager();
  if (Keyword.getIdentifierInfo()->getPPKeywordID() != tok::pp_include) {
    // `#include_next` goes on from where the search found this header, so the
    // header cannot be named by its path.
    if (!Stack.empty() && !SM.isInSystemHeader(Hash))
      Stack.back().Include.clear();
    return;
  }
  for (Frame &Open : Stack)
    Open.IsInCycle |= File && SM.getFileEntryRefForID(Open.File) == File;
  Frame *Top = opening();
  if (!Top || !File)
    return;
  Top->Path = llvm::hash_combine(Top->Path, SM.getFileOffset(Hash), Name);
  // A path is the same however files spell the include. A system header is one
  // only if the search finds it.
  SmallString<256> Path(File->getName());
  PP.getFileManager().makeAbsolutePath(Path);
  NextInclude = (SrcMgr::isSystem(Kind) ? "#include <" + Name + ">\n"
                                        : "#include \"" + Path + "\"\n")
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
  if (llvm::none_of(Stack, std::mem_fn(&Frame::IsInCycle)))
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
