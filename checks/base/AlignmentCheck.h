// The base of the `embedded-align-*` checks.

#ifndef EMBEDDED_ALIGN_CHECKS_BASE_ALIGNMENTCHECK_H
#define EMBEDDED_ALIGN_CHECKS_BASE_ALIGNMENTCHECK_H

#include "checks/base/Session.h"
#include "checks/finding/Finding.h"
#include "checks/model/Code.h"

namespace clang::embedded_align {

class Claimant;

/// A check that selects operations with an AST matcher, asks the model about
/// each, and words a finding.
class AlignmentCheck : public tidy::ClangTidyCheck {
public:
  AlignmentCheck(StringRef Name, std::shared_ptr<Session> Shared)
      : ClangTidyCheck(Name, &Shared->Context), Shared(std::move(Shared)) {
    this->Shared->Checks[Name.str()] = this;
  }

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) final;
  void registerMatchers(ast_matchers::MatchFinder *Finder) final;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) final;
  void onEndOfTranslationUnit() final;
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Out) override;

  /// It exists once the translation unit has been matched.
  Model &model() const { return *Shared->Facts; }

protected:
  /// The operations of a function or a global variable that can be selected.
  virtual ArrayRef<const Expr *> candidatesIn(const Decl &Owner) const = 0;

  /// Selects among the candidates.
  virtual ast_matchers::StatementMatcher selector() const = 0;

  /// Examines a selected operation, and reports what is wrong with it.
  virtual void inspect(Site Operation) = 0;

  /// Tells \p Out what the code of \p Owner needs of the addresses that other
  /// code supplies.
  virtual void claimIn(const Decl &Owner, Claimant &Out) {}

  /// Emits \p F, unless it is below the minimum certainty or repeats an
  /// earlier finding of this check.
  void report(Finding F);

private:
  class SelectsOperations;

  void rejectUnknownOptions();
  void startModel(ASTContext &Context);
  void meetProgram();
  void emitAll();
  /// Returns false if a comment suppresses \p F.
  bool emit(const Finding &F);

  std::shared_ptr<Session> Shared;
  /// What all the checks have selected in the owner that was matched last.
  SmallVector<std::pair<AlignmentCheck *, const Expr *>> Selected;
  Preprocessor *PP = nullptr;
  /// Positions in Session::Reported.
  llvm::DenseMap<SourceLocation, size_t> ReportedSpellings;
  llvm::StringMap<size_t> ReportedLines;
};

} // namespace clang::embedded_align

#endif
