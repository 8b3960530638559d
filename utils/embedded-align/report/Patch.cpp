#include "utils/embedded-align/report/Patch.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

namespace clang::embedded_align::tool {

namespace {
/// Edits to one file whose captured lines adjoin, in the order of the text.
struct Hunk {
  std::vector<const Edit *> Edits;
  std::map<unsigned, StringRef> Old;

  StringRef file() const { return Edits.front()->Begin.File; }
  unsigned firstLine() const { return Old.begin()->first; }
  unsigned lastLine() const { return Old.rbegin()->first; }
};
} // namespace

static bool isCaptured(const Edit &Change) {
  const Place &Begin = Change.Begin, &End = Change.End;
  return !Begin.Source.empty() && !End.Source.empty() &&
         Begin.FirstLine + Begin.Source.size() >= End.FirstLine;
}

static std::vector<Hunk> hunksOf(ArrayRef<const Edit *> Sorted) {
  std::vector<Hunk> Hunks;
  for (const Edit *Change : llvm::make_filter_range(
           Sorted, [](const Edit *E) { return isCaptured(*E); })) {
    if (Hunks.empty() || Hunks.back().file() != Change->Begin.File ||
        Hunks.back().lastLine() + 1 < Change->Begin.FirstLine)
      Hunks.emplace_back();
    Hunk &Last = Hunks.back();
    if (!Last.Edits.empty() &&
        Change->Begin.key() < Last.Edits.back()->End.key())
      continue;
    Last.Edits.push_back(Change);
    for (const Place *End : {&Change->Begin, &Change->End})
      for (auto [I, Text] : llvm::enumerate(End->Source))
        Last.Old[End->FirstLine + I] = Text;
  }
  return Hunks;
}

/// What \p Edits make of the lines from that of the first to that of the last.
static SmallVector<std::string> applied(ArrayRef<const Edit *> Edits) {
  std::string Text;
  unsigned Column = 1;
  for (const Edit *Change : Edits) {
    Text +=
        Change->Begin.sourceLine().slice(Column - 1, Change->Begin.Column - 1);
    Text += Change->Text;
    Column = Change->End.Column;
  }
  Text += Edits.back()->End.sourceLine().substr(Column - 1);
  SmallVector<std::string> Lines;
  for (StringRef Line : llvm::split(Text, '\n'))
    Lines.emplace_back(Line.rtrim('\r'));
  return Lines;
}

/// Adds the lines of \p H to \p Out, and returns how many it has afterwards.
static unsigned addBody(const Hunk &H, std::vector<Patch::Line> &Out) {
  unsigned Next = H.firstLine(), Count = 0;
  auto TakeOld = [&](char Sign, unsigned End) {
    for (; Next < End; ++Next, Count += Sign == ' ')
      Out.push_back({false, Sign + H.Old.at(Next).str()});
  };
  for (ArrayRef<const Edit *> Rest = H.Edits; !Rest.empty();) {
    size_t Joined = 1;
    while (Joined < Rest.size() &&
           Rest[Joined]->Begin.Line == Rest[Joined - 1]->End.Line)
      ++Joined;
    SmallVector<std::string> New = applied(Rest.take_front(Joined));
    unsigned End = Rest[Joined - 1]->End.Line + 1;
    // Lines that are put before a line leave it as it is.
    if (New.back() == H.Old.at(End - 1)) {
      New.pop_back();
      --End;
    }
    TakeOld(' ', Rest.front()->Begin.Line);
    TakeOld('-', End);
    for (const std::string &Line : New)
      Out.push_back({false, "+" + Line});
    Count += New.size();
    Rest = Rest.drop_front(Joined);
  }
  TakeOld(' ', H.lastLine() + 1);
  return Count;
}

Patch patchOf(std::vector<const Edit *> Edits, size_t MostHunks) {
  std::set<decltype(Edit().key())> Seen;
  llvm::erase_if(Edits,
                 [&](const Edit *E) { return !Seen.insert(E->key()).second; });
  llvm::stable_sort(Edits, [](const Edit *A, const Edit *B) {
    return std::tie(A->Begin.File, A->Offset, A->Length) <
           std::tie(B->Begin.File, B->Offset, B->Length);
  });
  std::vector<Hunk> Hunks = hunksOf(Edits);
  Patch Result{{}, Edits.size()};
  StringRef File;
  int Growth = 0;
  for (const Hunk &H : ArrayRef(Hunks).take_front(MostHunks)) {
    if (std::exchange(File, H.file()) != H.file()) {
      for (const char *Sign : {"--- ", "+++ "})
        Result.Lines.push_back({true, Sign + displayPath(File)});
      Growth = 0;
    }
    size_t Header = Result.Lines.size();
    Result.Lines.push_back({true, {}});
    unsigned Count = addBody(H, Result.Lines);
    Result.Lines[Header].Text =
        llvm::formatv("@@ -{0},{1} +{2},{3} @@", H.firstLine(), H.Old.size(),
                      H.firstLine() + Growth, Count);
    Growth += int(Count) - int(H.Old.size());
    Result.LeftOut -= H.Edits.size();
  }
  return Result;
}

} // namespace clang::embedded_align::tool
