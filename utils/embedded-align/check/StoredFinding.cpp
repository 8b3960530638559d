#include "utils/embedded-align/check/StoredFinding.h"
#include "utils/embedded-align/support/Paths.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

namespace clang::embedded_align::tool {

constexpr unsigned ContextLines = 2;
constexpr size_t LongestExcerpt = 4096;

static size_t lineStart(StringRef Text, size_t Offset) {
  return Text.take_front(Offset).rfind('\n') + 1;
}

/// Fills in the lines of \p Text around \p Offset.
static void addExcerpt(Place &At, StringRef Text, size_t Offset) {
  size_t Begin = lineStart(Text, Offset), End = Text.find('\n', Offset);
  At.FirstLine = At.Line;
  for (unsigned I = 0; I < ContextLines; ++I) {
    if (Begin > 0) {
      Begin = lineStart(Text, Begin - 1);
      --At.FirstLine;
    }
    if (End < Text.size() - 1)
      End = Text.find('\n', End + 1);
  }
  StringRef Excerpt = Text.slice(Begin, End);
  // Clang also ends a line at a lone carriage return.
  if (Excerpt.size() > LongestExcerpt ||
      Excerpt.drop_back(!Excerpt.empty()).count('\r') != Excerpt.count("\r\n"))
    return;
  for (StringRef Line : llvm::split(Excerpt, '\n'))
    At.Source.push_back(Line.rtrim('\r').str());
}

Place Place::of(SourceLocation Where, const SourceManager &SM) {
  auto [ID, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Where));
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(ID);
  if (!Entry)
    return {};
  SmallString<256> Path(Entry->getName());
  SM.getFileManager().makeAbsolutePath(Path);
  Place At{canonicalPath(Path), SM.getLineNumber(ID, Offset)};

  StringRef Text = SM.getBufferData(ID);
  if (Offset >= 3 && Text.consume_front("\xEF\xBB\xBF"))
    Offset -= 3;
  StringRef Before = Text.take_front(Offset);
  Before = Before.substr(Before.find_last_of("\r\n") + 1);
  At.Column = Before.size() + 1;
  At.Character =
      1 + llvm::count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
  addExcerpt(At, Text, Offset);
  return At;
}

StringRef Cause::message() const {
  const StoredFinding &First = *Findings.front();
  return First.Notes.empty() ? First.Message : First.Notes.front().Message;
}

std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings) {
  std::map<decltype(Place().key()), Cause> ByPlace;
  for (const StoredFinding &F : Findings)
    ByPlace[F.cause().key()].Findings.push_back(&F);
  std::vector<Cause> Causes;
  Causes.reserve(ByPlace.size());
  for (auto &[Key, Group] : ByPlace)
    Causes.push_back(std::move(Group));
  llvm::stable_sort(Causes, [](const Cause &A, const Cause &B) {
    return A.Findings.size() > B.Findings.size();
  });
  return Causes;
}

StringRef certaintyName(Certainty Is) {
  return Is == Certainty::Certain ? "certain" : "possible";
}

} // namespace clang::embedded_align::tool
