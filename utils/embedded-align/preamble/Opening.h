// Follows the directives with which a file opens, to find headers that could
// have been parsed before it.
//
// Files seldom start with the same line, but most reach the same vendor header
// before their first token, by way of headers of their own. Such a header can
// be moved to the front, together with those that ended before it, if the
// directives on the way (the lead-in) neither affect it nor are affected by it.

#ifndef EMBEDDED_ALIGN_UTILS_PREAMBLE_OPENING_H
#define EMBEDDED_ALIGN_UTILS_PREAMBLE_OPENING_H

#include "clang/Lex/PPCallbacks.h"
#include <string>
#include <vector>

namespace clang::embedded_align::tool {

/// Headers that a file includes before any token of its own.
struct HeaderPrefix {
  /// `#include` lines that name them from any folder.
  std::string Includes;
  /// A hash of the branches and includes that the lead-in took.
  uint64_t LeadInPath;
};

class OpeningWatcher : public PPCallbacks {
public:
  struct Listener {
    virtual ~Listener() = default;
    /// The last header of \p Prefix is about to be parsed, after a lead-in that
    /// defines or undefines \p Macros.
    virtual void entering(const HeaderPrefix &Prefix,
                          ArrayRef<StringRef> Macros) = 0;
    /// The last header of \p Includes has ended, and a second include of it
    /// would be skipped. \p Cost estimates the work since the file began.
    virtual void parsed(StringRef Includes, uint64_t Cost) = 0;
    /// The lead-in has taken the same path with the preamble as without.
    virtual void confirmed() = 0;
  };

  /// \p Precompiled is the prefix that the compiler has loaded, or null.
  OpeningWatcher(Preprocessor &PP, Listener &Client,
                 const HeaderPrefix *Precompiled);

private:
  /// A file that is being read.
  struct Frame {
    FileID File;
    /// Where its macros begin in LeadInMacros.
    size_t FirstMacro;
    /// Nothing but a lead-in, and headers that can be moved, came before.
    bool IsOpening;
    /// The line that includes it, if it can be moved to the front.
    std::string Include = {};
    /// The includes of the headers that had ended when it began, and by now.
    std::string Before = {}, Finished = {};
    uint64_t Path = 0;
    /// A header within it includes it again, and so depends on its guard.
    bool IsInCycle = false;
  };

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override;
  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override;
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override;
  void PragmaDirective(SourceLocation Where, PragmaIntroducerKind) override;
  void MacroDefined(const Token &Name, const MacroDirective *) override;
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override;
  void InclusionDirective(SourceLocation Hash, const Token &Keyword,
                          StringRef Name, bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override;

  Frame *opening();
  void enter(FileID File, bool IsSystem);
  void leave();
  void changeMacro(const Token &Name);

  Preprocessor &PP;
  Listener &Client;
  /// Null once it is confirmed.
  const HeaderPrefix *Precompiled;
  std::vector<Frame> Stack;
  std::vector<StringRef> LeadInMacros;
  /// The line that names the header which is about to be entered.
  std::string NextInclude;
  unsigned TokensSeen = 0;
  uint64_t MacroCount = 0;
};

} // namespace clang::embedded_align::tool

#endif
