#include "utils/embedded-align/fix/Trial.h"
#include "utils/embedded-align/check/CheckFile.h"
#include "utils/embedded-align/layout/Records.h"
#include "utils/embedded-align/support/Phrases.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace clang::embedded_align::tool {

namespace {

/// A unit that reads the edited files from memory, under any of their names.
class EditedUnit {
public:
  EditedUnit(StringRef File, Configuration Base, const Draft &Edited)
      : File(File), Config(std::move(Base)) {
    PreprocessorOptions &Options =
        Config.Clang.Invocation.getPreprocessorOpts();
    Options.RetainRemappedFileBuffers = true;
    for (const auto &[Path, New] : Edited) {
      Buffers.push_back(llvm::MemoryBuffer::getMemBuffer(New.Text, Path));
      Options.addRemappedFile(Path, Buffers.back().get());
    }
  }

  Unit unit() const { return {File.str(), &Config}; }

private:
  StringRef File;
  Configuration Config;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Buffers;
};

} // namespace

Expected<Trial> Trial::start(const Unit &U) {
  Trial Started(U);
  if (Error Broken = Started.layOut({}).moveInto(Started.OldLayouts))
    return Broken;
  return Started;
}

Expected<Trial::Layouts> Trial::layOut(const Draft &Edited) const {
  Layouts Found;
  auto Inspect = [&](ASTContext &AST) {
    Records InFile(AST);
    for (const RecordDecl *Record : InFile.all()) {
      StructLayout S = describeLayout(*Record);
      llvm::erase_if(S.Slots, std::mem_fn(&LayoutPart::isPadding));
      Key Identity{S.Where.File, originalLine(Edited, S.Where), S.Name};
      Found[Identity].push_back(std::move(S));
    }
  };
  EditedUnit Changed(File, Config, Edited);
  if (Error Broken = Changed.unit().frontend().parse(Inspect))
    return Broken;
  return Found;
}

Expected<Trial::Findings> Trial::check(const Draft &Edited) const {
  EditedUnit Changed(File, Config, Edited);
  Expected<FileFindings> Result = checkFile(Changed.unit(), nullptr);
  if (!Result)
    return Result.takeError();
  Findings Found;
  for (StoredFinding &F : Result->Findings) {
    Key Identity{F.Where.File, originalLine(Edited, F.Where), F.Check};
    Found[Identity].push_back(std::move(F));
  }
  return Found;
}

static std::string describe(const StructLayout &S) {
  return formatv("{0} ({1})",
                 S.Name.empty() ? "a " + S.Kind : "'" + S.Name + "'",
                 placeInWords(S.Where.File, S.Where.Line));
}

static Error compare(const StructLayout &Old, const StructLayout &New) {
  for (auto [Was, Is] : llvm::zip(Old.Slots, New.Slots)) {
    if (Was.BitOffset != Is.BitOffset)
      return makeError(formatv("it moves '{0}' in {1} from offset {2} to {3}",
                               Was.Name, describe(Old), Was.BitOffset / 8,
                               Is.BitOffset / 8));
    // Code that is given the member's address would now trust its alignment.
    if (Is.isMisaligned() && Is.NaturalAlign > Was.NaturalAlign)
      return makeError(formatv("it leaves '{0}' in {1} less aligned than its "
                               "type",
                               Was.Name, describe(Old)));
  }
  if (Old.Size != New.Size)
    return makeError(formatv("it changes the size of {0} from {1} to {2}",
                             describe(Old), Old.Size, New.Size));
  return Error::success();
}

Error Trial::compareLayouts(const Draft &Edited) const {
  Expected<Layouts> NewLayouts = layOut(Edited);
  if (!NewLayouts)
    return makeError("it causes an error: " + toString(NewLayouts.takeError()));
  for (const auto &[Identity, Old] : OldLayouts) {
    const std::vector<StructLayout> &New = (*NewLayouts)[Identity];
    // A template's arguments may hold an `alignof`.
    if (New.size() < Old.size())
      return makeError("it replaces " + describe(Old.front()));
    for (auto [Was, Is] : llvm::zip(Old, New))
      if (Error Differs = compare(Was, Is))
        return Differs;
  }
  return Error::success();
}

Error Trial::compareFindings(const Draft &Edited) {
  Expected<Findings> NewFindings = check(Edited);
  if (!NewFindings)
    return NewFindings.takeError();
  if (!NewFindings->empty() && !OldFindings)
    if (Error Failed = check({}).moveInto(OldFindings))
      return Failed;
  for (const auto &[Identity, New] : *NewFindings) {
    const auto &[Path, Line, Check] = Identity;
    if (New.size() > (*OldFindings)[Identity].size())
      return makeError(formatv("it causes a finding: {0}: {1} [{2}]",
                               placeInWords(Path, Line), New.back().Message,
                               Check));
  }
  return Error::success();
}

Error Trial::judge(const Draft &Edited) {
  if (Error Harm = compareLayouts(Edited))
    return Harm;
  return compareFindings(Edited);
}

} // namespace clang::embedded_align::tool
