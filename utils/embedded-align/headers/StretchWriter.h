// Saves a stretch of a header while Clang preprocesses it.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_STRETCHWRITER_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_STRETCHWRITER_H

#include "utils/embedded-align/headers/MacroTable.h"

namespace clang::embedded_align::tool {

/// Only one is open at a time.
class StretchWriter {
public:
  /// The stretch is in \p File.
  StretchWriter(Library &Known, const SourceManager &SM, MacroTable &Defined,
                FileID File);

  /// Notes a token that the preprocessor has handled for any purpose, since a
  /// macro of its name could have made a difference.
  void see(const Token &Seen) {
    if (!Seen.isAnnotation() && Seen.isNot(tok::raw_identifier) &&
        Seen.getIdentifierInfo())
      Unsettled.emplace_back(Seen.getIdentifierInfo(), Seen.getLocation());
  }
  void expands(const IdentifierInfo &Name, const MacroInfo &Macro);
  /// Call it before a `#define` or `#undef` of \p Name takes effect.
  void beforeChange(const Token &Name);
  /// \p Macro is null unless it was a `#define`.
  void changed(NameId Name, const MacroInfo *Macro);
  void probed(NameId Search, bool IsFound) {
    Out.Probes.emplace_back(Search, IsFound);
  }
  void spells(NameId Path) { Out.Path = Path; }
  void becomesSystem(SourceLocation Pragma) {
    Out.SystemFrom = Out.SystemFrom.value_or(offsetOf(Pragma));
  }

  /// The stretch that has given \p Tokens, if they can be saved.
  std::optional<Stretch> finish(ArrayRef<Token> Tokens);

private:
  uint32_t offsetOf(SourceLocation Where) const {
    return Where.getRawEncoding() - Start.getRawEncoding();
  }
  void need(NameId Name, MacroText Text);
  void settle();
  SavedLoc save(SourceLocation Where);
  SavedPiece saveExpansion(FileID Range);
  SavedToken save(const Token &Next);

  Library &Known;
  const SourceManager &SM;
  MacroTable &Defined;
  SourceLocation Start;
  uint32_t Size;
  Stretch Out;
  bool IsLost = false;
  /// Those that turn out to be in a macro's definition do not count.
  std::vector<std::pair<const IdentifierInfo *, SourceLocation>> Unsettled;
  /// The macros that were expanded, by where their bodies begin.
  llvm::DenseMap<SourceLocation, NameId> Bodies;
  /// The position of each piece, by where it begins.
  llvm::DenseMap<SourceLocation, uint32_t> Pieces;
};

} // namespace clang::embedded_align::tool

#endif
