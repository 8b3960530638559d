#include "utils/embedded-align/check/Fixes.h"
#include "utils/embedded-align/support/AtomicWrite.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "utils/embedded-align/support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <map>

namespace clang::embedded_align::tool {

/// Two insertions at one place have no right order, so they overlap too.
static bool overlap(const Edit &First, const Edit &Second) {
  return Second.Offset < First.Offset + First.Length ||
         (Second.Offset == First.Offset && Second.Length == 0);
}

static Expected<std::string> editedText(StringRef File,
                                        std::vector<const Edit *> &Edits) {
  auto Buffer = readFile(File);
  if (!Buffer)
    return Buffer.takeError();
  StringRef Old = (*Buffer)->getBuffer(), LineEnd = Old.detectEOL();
  uint64_t Hash = llvm::xxh3_64bits(Old);
  llvm::sort(Edits, [](auto *A, auto *B) { return A->key() < B->key(); });
  // Each file that includes a header brings the same fix for it.
  Edits.erase(llvm::unique(Edits,
                           [](auto *A, auto *B) {
                             return A->key() == B->key() &&
                                    A->FileHash == B->FileHash;
                           }),
              Edits.end());

  std::string New;
  size_t Copied = 0;
  const Edit *Last = nullptr;
  for (const Edit *Change : Edits) {
    if (Change->FileHash != Hash)
      return makeError("'" + displayPath(File) +
                       "' has changed since it was analysed");
    if (Last && overlap(*Last, *Change))
      return makeError("two fixes overlap at " + displayPath(File) + ":" +
                       Twine(Change->Begin.Line) + ":" +
                       Twine(Change->Begin.Column) +
                       "; make that change by hand, and run again");
    New += Old.slice(Copied, Change->Offset);
    llvm::ListSeparator Break(LineEnd);
    for (StringRef Line : llvm::split(Change->Text, '\n'))
      New.append(StringRef(Break)).append(Line.rtrim('\r'));
    Copied = Change->Offset + Change->Length;
    Last = Change;
  }
  return New.append(Old.substr(Copied));
}

Expected<FixCounts> applyFixes(ArrayRef<StoredFinding> Findings) {
  FixCounts Counts;
  std::map<StringRef, std::vector<const Edit *>> ByFile;
  for (const StoredFinding &F : Findings)
    for (const Edit &Change : F.Fix)
      ByFile[Change.Begin.File].push_back(&Change);
  std::vector<FileContent> Files;
  for (auto &[File, Edits] : ByFile) {
    Expected<std::string> Text = editedText(File, Edits);
    if (!Text)
      return Text.takeError();
    Counts.Edits += Edits.size();
    Files.push_back({File.str(), std::move(*Text)});
  }
  if (Error Failed = writeAtomically(Files))
    return Failed;
  Counts.Files = Files.size();
  return Counts;
}

} // namespace clang::embedded_align::tool
