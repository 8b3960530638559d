#include "checks/base/AlignmentCheck.h"
#include "checks/base/Filters.h"
#include "checks/fixes/SharedEdits.h"
#include "checks/model/ClangVersion.h"
#include "checks/model/UsedCode.h"
#include "checks/model/address/AddressAnalysis.h"
#include "checks/model/outside/Outside.h"
#include "checks/model/program/ShardWriter.h"
#include "checks/model/program/StoredFacts.h"
#include "checks/program/Claimant.h"
#include "checks/program/LinkerSymbols.h"
#include "checks/program/Suppliers.h"
#include "checks/program/UnusedCode.h"

using namespace clang::ast_matchers;

namespace clang::embedded_align {
namespace {

/// A function definition or an initialised global that code is emitted for.
AST_MATCHER(Decl, ownsCode) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Node)) {
    if (!Function->doesThisDeclarationHaveABody() || Function->isConsteval())
      return false;
  } else {
    const auto *Variable = dyn_cast<VarDecl>(&Node);
    if (!Variable || !Variable->isFileVarDecl() || !Variable->hasInit())
      return false;
  }
  return !Node.isTemplated() && !Node.isInvalidDecl();
}

} // namespace

/// Matches an owner in which one of the waiting checks selects an operation.
/// Matching costs more for each matcher than these checks spend on a small
/// function, so the first of them has one matcher for all.
class AlignmentCheck::SelectsOperations
    : public ast_matchers::internal::MatcherInterface<Decl> {
public:
  explicit SelectsOperations(AlignmentCheck &First) : First(First) {
    for (auto &[Name, Check] : First.Shared->Checks)
      Selectors.emplace_back(Check, Check->selector());
  }

  bool matches(const Decl &Owner,
               ast_matchers::internal::ASTMatchFinder *Finder,
               ast_matchers::internal::BoundNodesTreeBuilder *) const override {
    Session &Shared = *First.Shared;
    if (isUnwantedSystemCode(Owner, Shared.Context.getOptions()))
      return false;
    First.startModel(Finder->getASTContext());
    if (const auto *Named = dyn_cast<NamedDecl>(&Owner);
        Named->getIdentifier() &&
        Named->getName() == Shared.Options.DumpFunction)
      Shared.Facts->get<AddressAnalysis>().dump(Owner, llvm::errs());
    First.Selected.clear();
    ast_matchers::internal::BoundNodesTreeBuilder Unbound;
    for (const auto &[Check, Selector] : Selectors)
      for (const Expr *E : Check->candidatesIn(Owner))
        if (Selector.matches(*E, Finder, &Unbound))
          First.Selected.emplace_back(Check, E);
    return !First.Selected.empty();
  }

private:
  AlignmentCheck &First;
  std::vector<std::pair<AlignmentCheck *, StatementMatcher>> Selectors;
};

void AlignmentCheck::registerPPCallbacks(const SourceManager &,
                                         Preprocessor *PP, Preprocessor *) {
  this->PP = PP;
}

/// A misspelt `SvdFile` would otherwise leave the run looking clean.
void AlignmentCheck::rejectUnknownOptions() {
  tidy::ClangTidyOptions::OptionMap Known;
  for (auto &[Name, Check] : Shared->Checks)
    Check->storeOptions(Known);
  for (StringRef Key : Shared->Context.getOptions().CheckOptions.keys()) {
    StringRef Owner = Key.split('.').first;
    if (!Known.contains(Key) &&
        (Owner == "embedded-align" || Shared->Checks.count(Owner.str())))
      configurationDiag("unknown option '%0'", DiagnosticIDs::Error) << Key;
  }
}

void AlignmentCheck::registerMatchers(MatchFinder *Finder) {
  if (std::exchange(Shared->HasMatchers, true))
    return;
  rejectUnknownOptions();
  DeclarationMatcher Selects(new SelectsOperations(*this));
  Finder->addMatcher(declaratorDecl(ownsCode(), Selects).bind("owner"), this);
  // A file that only defines variables is part of the program too.
  Finder->addMatcher(translationUnitDecl(), this);
}

void AlignmentCheck::startModel(ASTContext &Context) {
  if (Shared->Facts)
    return;
  Shared->Facts.emplace(Context, *PP, Shared->Options);
  const SourceManager &SM = Context.getSourceManager();
  if (OptionalFileEntryRef Source = SM.getFileEntryRefForID(SM.getMainFileID());
      Source && Shared->Program.ReadsStored)
    Shared->Program.Facts =
        loadFacts(SM.getFileManager().getCanonicalName(*Source),
                  CacheFolder::ofProcess());
  model().get<Outside>().connect(Shared->Program.Facts.get());
}

void AlignmentCheck::check(const MatchFinder::MatchResult &Result) {
  const auto *Owner = Result.Nodes.getNodeAs<Decl>("owner");
  if (!Owner)
    return startModel(*Result.Context);
  for (auto [Check, Operation] : Selected)
    Check->inspect({Owner, Operation});
}

void AlignmentCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Out) {
  storeSharedOptions(Shared->Options, Shared->Context, Out);
}

static std::string keyOf(SourceLocation Where, StringRef Text) {
  return (Twine(Where.getRawEncoding()) + " " + Text).str();
}

void AlignmentCheck::report(Finding F) {
  holdBackIfUnused(F, model());
  if (F.Is < Shared->Options.MinimumCertainty)
    return;
  // Hosts drop a finding that is spelled in a system header's macro, so it
  // goes where the user's file invokes the macro.
  const SourceManager &SM = model().context().getSourceManager();
  SourceLocation Where = SM.getFileLoc(F.Where);
  // Instantiations of a template share a spelling, and the accesses within one
  // macro share a place. The surest stands for them all.
  size_t Next = Shared->Reported.size();
  size_t &OnLine =
      ReportedLines.try_emplace(keyOf(Where, F.Message), Next).first->second;
  if (F.Where.isValid())
    OnLine = ReportedSpellings.try_emplace(F.Where, OnLine).first->second;
  if (OnLine == Next)
    Shared->Reported.emplace_back(this, F);
  else if (Finding &Earlier = Shared->Reported[OnLine].second;
           Earlier.Is < F.Is)
    Earlier = F;
}

bool AlignmentCheck::emit(const Finding &F) {
  const unsigned &Count = Shared->Program.Suppressed
                              ? *Shared->Program.Suppressed
                              : Shared->Context.getStats().ErrorsIgnoredNOLINT;
  unsigned Before = Count;
  const SourceManager &SM = model().context().getSourceManager();
  diag(SM.getFileLoc(F.Where), "%0")
      << F.Message << argumentFor(F) << ArrayRef(F.Fixes)
      << ArrayRef(F.CommonFixes);
  for (const Note &N : F.Notes)
    if (N.Where.isValid())
      diag(SM.getFileLoc(N.Where), "%0", DiagnosticIDs::Note)
          << N.Message << ArrayRef(N.Fixes);
  bool IsShown = Count == Before;
  if (!IsShown && Shared->Program.Summary)
    model().get<ShardWriter>().withdraw(SM.getFileLoc(F.Where));
  return IsShown;
}

/// Reports the addresses that fall short for other files' code, and gathers
/// what this file's code needs of theirs.
void AlignmentCheck::meetProgram() {
  auto Report = [&](const std::string &Name, const Finding &F) {
    if (auto Check = Shared->Checks.find(Name); Check != Shared->Checks.end())
      Check->second->report(F);
  };
  if (Shared->Program.Facts) {
    findAtSuppliers(model(), Report);
    findAtLinkerSymbols(model(), Report);
  }
  if (!Shared->Program.Summary)
    return;
  for (const Decl *Owner : model().get<UsedCode>().all())
    for (auto &[Name, Check] : Shared->Checks) {
      Claimant Out(Name, *Owner, model());
      Check->claimIn(*Owner, Out);
    }
}

/// Hosts may call only the check that has the matcher, so it speaks for all.
void AlignmentCheck::onEndOfTranslationUnit() {
  if (!Shared->Facts || std::exchange(Shared->HasEnded, true))
    return;
  meetProgram();
  emitAll();
  if (Shared->Program.Inspect)
    Shared->Program.Inspect(model());
  if (Shared->Program.Summary)
    *Shared->Program.Summary = model().get<ShardWriter>().finish();
}

void AlignmentCheck::emitAll() {
  auto Findings = std::exchange(Shared->Reported, {});
  // In an editor, each quick fix has to work alone.
  if (Findings.empty() || areDiagsSelfContained()) {
    for (const auto &[Check, F] : Findings)
      Check->emit(F);
    return;
  }
  const SourceManager &SM = model().context().getSourceManager();
  SharedEdits Edits(*Shared->CarriedEdits, SM);
  for (const Finding &F : llvm::make_second_range(Findings))
    Edits.expect(F);
  for (auto &[Check, F] : Findings) {
    Edits.trim(F);
    if (Check->emit(F) && passesFilters(F, Shared->Context, SM))
      Edits.confirm();
  }
}

} // namespace clang::embedded_align
