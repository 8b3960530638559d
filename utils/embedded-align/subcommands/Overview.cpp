#include "utils/embedded-align/subcommands/Overview.h"
#include "utils/embedded-align/layout/Layout.h"
#include "utils/embedded-align/size/Size.h"
#include "clang/AST/ASTConsumer.h"
#include <set>

namespace clang::embedded_align::tool {

namespace {

/// Takes the layouts from the parse that measures a file.
class LayoutReader : public ASTConsumer {
public:
  explicit LayoutReader(LayoutCollector &Layouts) : Layouts(Layouts) {}

private:
  void HandleTranslationUnit(ASTContext &AST) override {
    if (!AST.getDiagnostics().hasErrorOccurred())
      Layouts.add(AST);
  }

  LayoutCollector &Layouts;
};

} // namespace

static std::set<StringRef> filesOf(ArrayRef<Failure> Failures) {
  std::set<StringRef> Files;
  for (const Failure &F : Failures)
    Files.insert(F.File);
  return Files;
}

Error addOverview(Report &R, const Project &Files, const Workers &Pool) {
  LayoutCollector Layouts;
  Expected<SizeOutcome> Measured = sizeProject(
      Files, Pool, {}, [&] { return std::make_unique<LayoutReader>(Layouts); });
  if (!Measured)
    return Measured.takeError();
  R.Sizes = std::move(Measured->Sizes);
  std::set<StringRef> Named = filesOf(R.Failures);
  llvm::copy_if(Measured->Failures, std::back_inserter(R.Unmeasured),
                [&](const Failure &F) { return !Named.count(F.File); });

  // A file that gives no code may still give its structs.
  Project Rest;
  std::set<StringRef> Unmeasured = filesOf(Measured->Failures);
  llvm::copy_if(Files.Units, std::back_inserter(Rest.Units),
                [&](const Unit &U) { return Unmeasured.count(U.Path); });
  R.Layouts = Layouts.finish(Rest, Pool).Structs;

  std::set<std::pair<StringRef, unsigned>> Causes;
  for (const StoredFinding &F : *R.Findings)
    Causes.emplace(F.origin().File, F.origin().Line);
  llvm::erase_if(*R.Layouts, [&](const StructLayout &S) {
    bool IsCause =
        Causes.lower_bound({S.Where.File, S.Where.Line}) !=
        Causes.upper_bound({S.Where.File, std::max(S.Where.Line, S.LastLine)});
    return Files.Excluded.contains(S.Where.File) ||
           !(IsCause || S.Smaller || S.hasMisalignedMember());
  });
  return Error::success();
}

} // namespace clang::embedded_align::tool
