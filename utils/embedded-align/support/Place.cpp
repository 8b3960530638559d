#include "utils/embedded-align/support/Place.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align::tool {

constexpr unsigned ContextLines = 2;
/// Generated code may be one line, which must not be read for each place in it.
constexpr size_t LongestLine = 4096;

/// The offset of \p Line, past any byte order mark.
static unsigned startOf(unsigned Line, FileID ID, const SourceManager &SM) {
  if (Line == 1)
    return SM.getBufferData(ID).starts_with("\xEF\xBB\xBF") ? 3 : 0;
  return SM.getFileOffset(SM.translateLineCol(ID, Line, 1));
}

/// Nothing if there is no such line, or it is too long to show.
static std::optional<StringRef> textOf(unsigned Line, FileID ID,
                                       const SourceManager &SM) {
  StringRef File = SM.getBufferData(ID);
  if (Line == 0 || File.empty() || Line > SM.getLineNumber(ID, File.size() - 1))
    return std::nullopt;
  StringRef Text = File.substr(startOf(Line, ID, SM), LongestLine + 1)
                       .take_until(isVerticalWhitespace);
  return Text.size() > LongestLine ? std::nullopt : std::optional(Text);
}

static void addExcerpt(Place &At, FileID ID, const SourceManager &SM) {
  if (!textOf(At.Line, ID, SM))
    return;
  At.FirstLine = At.Line;
  while (At.Line - At.FirstLine < ContextLines &&
         textOf(At.FirstLine - 1, ID, SM))
    --At.FirstLine;
  for (unsigned Line = At.FirstLine; Line <= At.Line + ContextLines; ++Line) {
    std::optional<StringRef> Text = textOf(Line, ID, SM);
    if (!Text)
      break;
    At.Source.push_back(Text->str());
  }
}

Place Place::of(SourceLocation Where, const SourceManager &SM) {
  auto [ID, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Where));
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(ID);
  if (!Entry)
    return {};
  Place At{SM.getFileManager().getCanonicalName(*Entry).str(),
           SM.getLineNumber(ID, Offset)};
  StringRef Before =
      SM.getBufferData(ID).slice(startOf(At.Line, ID, SM), Offset);
  At.Column = Before.size() + 1;
  if (Before.size() <= LongestLine)
    At.Character =
        1 + llvm::count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
  addExcerpt(At, ID, SM);
  return At;
}

} // namespace clang::embedded_align::tool
