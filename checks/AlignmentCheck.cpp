#include "checks/AlignmentCheck.h"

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

/// Matches once for each operation of a declaration that \p Inner matches.
AST_MATCHER_P2(Decl, forEachOperation, StatementMatcher, Inner,
               std::function<Code &(ASTContext &)>, CodeOf) {
  ast_matchers::internal::BoundNodesTreeBuilder All;
  bool Matched = false;
  for (const Expr *E : CodeOf(Finder->getASTContext()).operationsOf(Node)) {
    ast_matchers::internal::BoundNodesTreeBuilder One(*Builder);
    if (Inner.matches(*E, Finder, &One)) {
      All.addMatch(One);
      Matched = true;
    }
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
  auto CodeOf = [this](ASTContext &Context) -> Code & {
    if (!Shared->Facts)
      Shared->Facts.emplace(Context, *PP, Shared->Options);
    return model().get<Code>();
  };
  Finder->addMatcher(
      declaratorDecl(
          ownsCode(),
          forEachOperation(expr(selector(), expr().bind("operation")), CodeOf))
          .bind("owner"),
      this);
}

void AlignmentCheck::check(const MatchFinder::MatchResult &Result) {
  inspect({Result.Nodes.getNodeAs<Decl>("owner"),
           Result.Nodes.getNodeAs<Expr>("operation")});
}

void AlignmentCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Out) {
  storeSharedOptions(Shared->Options, Shared->Context, Out);
}

bool AlignmentCheck::report(const Finding &F) {
  if (F.Is < Shared->Options.MinimumCertainty)
    return false;
  // Hosts drop a finding that is spelled in a system header's macro, so it
  // goes where the user's file invokes the macro.
  const SourceManager &SM = model().context().getSourceManager();
  SourceLocation Where = SM.getFileLoc(F.Where);
  // Instantiations of a template share a spelling, and the accesses within one
  // macro share a place.
  if (!ReportedSpellings.insert(F.Where).second ||
      !ReportedLines.insert((Twine(Where.getRawEncoding()) + F.Message).str())
           .second)
    return false;
  unsigned Suppressed = Shared->Context.getStats().ErrorsIgnoredNOLINT;
  diag(Where, "%0") << F.Message << unsigned(F.Is) << ArrayRef(F.Fixes);
  for (const Note &N : F.Notes)
    if (N.Where.isValid())
      diag(SM.getFileLoc(N.Where), "%0", DiagnosticIDs::Note) << N.Message;
  return Suppressed == Shared->Context.getStats().ErrorsIgnoredNOLINT;
}

} // namespace clang::embedded_align
