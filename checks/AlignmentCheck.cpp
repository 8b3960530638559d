#include "checks/AlignmentCheck.h"
#include "checks/model/ClangVersion.h"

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

/// Matches once for each operation of a declaration that \p Inner matches, and
/// binds it as "operation".
AST_MATCHER_P2(Decl, forEachOperation, StatementMatcher, Inner,
               std::function<Code &(ASTContext &)>, CodeOf) {
  ast_matchers::internal::BoundNodesTreeBuilder All, Unbound;
  bool Matched = false;
  for (const Expr *E : CodeOf(Finder->getASTContext()).operationsOf(Node)) {
    if (!Inner.matches(*E, Finder, &Unbound))
      continue;
    ast_matchers::internal::BoundNodesTreeBuilder One(*Builder);
    One.setBinding("operation", DynTypedNode::create(*E));
    All.addMatch(One);
    Matched = true;
  }
  *Builder = std::move(All);
  return Matched;
}

} // namespace

void AlignmentCheck::registerPPCallbacks(const SourceManager &,
                                         Preprocessor *PP, Preprocessor *) {
  this->PP = PP;
}

void AlignmentCheck::registerMatchers(MatchFinder *Finder) {
  // What the model has been asked before can change the trail that it reports,
  // so the checks run in one order in every host.
  tidy::ClangTidyOptions::OptionMap Known;
  for (auto &[Name, Check] : Shared->Waiting) {
    Check->addMatcher(*Finder);
    Check->storeOptions(Known);
  }
  // A misspelt `SvdFile` would otherwise leave the run looking clean.
  for (StringRef Key : Shared->Context.getOptions().CheckOptions.keys()) {
    StringRef Owner = Key.split('.').first;
    if (!Known.empty() && !Known.contains(Key) &&
        (Owner == "embedded-align" || Shared->Waiting.count(Owner.str())))
      configurationDiag("unknown option '%0'", DiagnosticIDs::Error) << Key;
  }
  Shared->Waiting.clear();
}

void AlignmentCheck::addMatcher(MatchFinder &Finder) {
  auto CodeOf = [this](ASTContext &Context) -> Code & {
    if (!Shared->Facts)
      Shared->Facts.emplace(Context, *PP, Shared->Options);
    return model().get<Code>();
  };
  Finder.addMatcher(
      declaratorDecl(ownsCode(), forEachOperation(selector(), CodeOf))
          .bind("owner"),
      this);
}

void AlignmentCheck::check(const MatchFinder::MatchResult &Result) {
  const auto *Owner = Result.Nodes.getNodeAs<Decl>("owner");
  if (!isUnwantedSystemCode(*Owner, Shared->Context.getOptions()))
    inspect({Owner, Result.Nodes.getNodeAs<Expr>("operation")});
}

void AlignmentCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Out) {
  storeSharedOptions(Shared->Options, Shared->Context, Out);
}

static std::string keyOf(SourceLocation Where, StringRef Text) {
  return (Twine(Where.getRawEncoding()) + " " + Text).str();
}

void AlignmentCheck::report(const Finding &F) {
  if (F.Is < Shared->Options.MinimumCertainty)
    return;
  // Hosts drop a finding that is spelled in a system header's macro, so it
  // goes where the user's file invokes the macro.
  const SourceManager &SM = model().context().getSourceManager();
  SourceLocation Where = SM.getFileLoc(F.Where);
  // Instantiations of a template share a spelling, and the accesses within one
  // macro share a place.
  if ((F.Where.isValid() && !ReportedSpellings.insert(F.Where).second) ||
      !ReportedLines.insert(keyOf(Where, F.Message)).second)
    return;

  // clang-tidy repeats equal insertions, and drops equal replacements. In an
  // editor, though, each quick fix has to work alone.
  SmallVector<FixItHint, 2> Fixes = F.Fixes;
  SmallVector<std::string> Offered;
  for (const FixItHint &Fix : F.CommonFixes) {
    Offered.push_back(keyOf(Fix.RemoveRange.getBegin(), Fix.CodeToInsert));
    if (areDiagsSelfContained() ||
        !Shared->OfferedFixes.contains(Offered.back()))
      Fixes.push_back(Fix);
  }
  const tidy::ClangTidyStats &Counts = Shared->Context.getStats();
  unsigned Suppressed = Counts.ErrorsIgnoredNOLINT;
  diag(Where, "%0") << F.Message << unsigned(F.Is) << ArrayRef(Fixes);
  for (const Note &N : F.Notes)
    if (N.Where.isValid())
      diag(SM.getFileLoc(N.Where), "%0", DiagnosticIDs::Note) << N.Message;
  if (Suppressed == Counts.ErrorsIgnoredNOLINT)
    Shared->OfferedFixes.insert(Offered.begin(), Offered.end());
}

} // namespace clang::embedded_align
