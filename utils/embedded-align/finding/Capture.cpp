#include "utils/embedded-align/finding/Capture.h"
#include "utils/embedded-align/project/gcc/emulation/Charset.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align::tool {

const NamedDecl *FindingCapture::ownerOf(SourceLocation Where) {
  const SourceManager &SM = AST.getSourceManager();
  Where = SM.getFileLoc(Where);
  for (const Decl *Owner : std::exchange(Owners, {}))
    if (!Owner->getParentFunctionOrMethod() && !Owner->isImplicit())
      OwnersByStart.emplace(SM.getExpansionLoc(Owner->getBeginLoc()),
                            cast<NamedDecl>(Owner));
  auto After = OwnersByStart.upper_bound(Where);
  if (After == OwnersByStart.begin())
    return nullptr;
  auto [Start, Owner] = *std::prev(After);
  if (!SM.isWrittenInSameFile(Start, Where) ||
      SM.getExpansionRange(Owner->getEndLoc()).getEnd() < Where)
    return nullptr;
  return Owner;
}

/// Leaves out the folder, the line number and white space, which all change
/// while the code stays as it is, and the message, which varies with the flags.
static std::string fingerprint(const StoredFinding &F, StringRef Owner) {
  std::string Code = F.Where.sourceLine().str();
  llvm::erase_if(Code, llvm::isSpace);
  uint64_t Hash = llvm::xxh3_64bits(llvm::join_items(
      "\n", F.Check, llvm::sys::path::filename(F.Where.File), Owner, Code));
  return llvm::utohexstr(Hash, /*LowerCase=*/true, /*Width=*/16);
}

std::optional<Edit> FindingCapture::captureEdit(const FixItHint &Hint) {
  const SourceManager &SM = AST.getSourceManager();
  CharSourceRange Range =
      Lexer::makeFileCharRange(Hint.RemoveRange, SM, AST.getLangOpts());
  if (Range.isInvalid() || SM.isInSystemHeader(Range.getBegin()))
    return std::nullopt;
  auto [File, Offset] = SM.getDecomposedLoc(Range.getBegin());
  auto [Hash, IsNew] = FileHashes.try_emplace(File);
  if (IsNew)
    Hash->second = hashOfSource(SM.getBufferData(File));
  Edit Change{Place::of(Range.getBegin(), SM),
              Place::of(Range.getEnd(), SM),
              Offset,
              SM.getFileOffset(Range.getEnd()) - Offset,
              Hint.CodeToInsert,
              Hash->second};
  if (Change.Begin.File.empty())
    return std::nullopt;
  return Change;
}

std::vector<Edit> FindingCapture::captureFix(ArrayRef<FixItHint> Hints) {
  std::vector<Edit> Fix;
  for (const FixItHint &Hint : Hints) {
    std::optional<Edit> Change = captureEdit(Hint);
    if (!Change)
      return {};
    Fix.push_back(std::move(*Change));
  }
  return Fix;
}

StoredFinding FindingCapture::captureAssumption(const CheckResult &Result) {
  const SourceManager &SM = AST.getSourceManager();
  StoredFinding Stored{Result.Check, Place::of(Result.Where, SM), Result.Is,
                       Result.Assumption};
  Stored.Notes.push_back(
      {Place::of(Result.Notes.front().Where, SM), Result.Assumption});
  Stored.HeldBackAccesses = Result.Accesses;
  return Stored;
}

StoredFinding FindingCapture::capture(const CheckResult &Result) {
  const SourceManager &SM = AST.getSourceManager();
  StoredFinding Stored{Result.Check, Place::of(Result.Where, SM), Result.Is,
                       Result.Message};
  const NamedDecl *Owner = ownerOf(Result.Where);
  Stored.Fingerprint =
      fingerprint(Stored, Owner ? Owner->getNameAsString() : "");
  for (const Note &N : Result.Notes) {
    // A macro from the command line is in no file.
    Place At = Place::of(N.Where, SM);
    Stored.Notes.push_back(
        {At.File.empty() ? Stored.Where : At, N.Message, captureFix(N.Fixes)});
  }
  Stored.Fix = captureFix(Result.Fixes);
  Stored.Does = Result.Does;
  Stored.IsConcrete = Result.IsConcrete;
  for (const Remedy &R : Result.Remedies)
    Stored.Remedies.push_back({Place::of(R.Where, SM), R.Action, R.Amount});
  // A check need not know a remedy.
  if (Stored.Remedies.empty())
    Stored.Remedies.push_back({Stored.Where, Stored.Message, {}});
  return Stored;
}

} // namespace clang::embedded_align::tool
