#include "checks/base/Filters.h"
#include "clang/Basic/SourceManager.h"

namespace clang::embedded_align {

static bool isInUserCode(SourceLocation Where,
                         const tidy::ClangTidyOptions &Options,
                         const SourceManager &SM) {
  if (!Options.SystemHeaders.value_or(false) && SM.isInSystemHeader(Where))
    return false;
  if (SM.isInMainFile(Where))
    return true;
  auto Matches = [&](StringRef Pattern) {
    return !Pattern.empty() &&
           llvm::Regex(Pattern).match(SM.getFilename(Where));
  };
  return Matches(Options.HeaderFilterRegex.value_or("")) &&
         !Matches(Options.ExcludeHeaderFilterRegex.value_or(""));
}

static bool isOnWantedLine(SourceLocation Where,
                           ArrayRef<tidy::FileFilter> Filters,
                           const SourceManager &SM) {
  for (const tidy::FileFilter &Filter : Filters)
    if (SM.getFilename(Where).ends_with(Filter.Name)) {
      unsigned Line = SM.getExpansionLineNumber(Where);
      return Filter.LineRanges.empty() ||
             llvm::any_of(Filter.LineRanges, [&](const auto &Range) {
               return Range.first <= Line && Line <= Range.second;
             });
    }
  return Filters.empty();
}

bool passesFilters(const Finding &F, const tidy::ClangTidyContext &Context,
                   const SourceManager &SM) {
  SmallVector<SourceLocation, 4> Places = {SM.getFileLoc(F.Where)};
  for (const Note &N : F.Notes)
    if (N.Where.isValid())
      Places.push_back(SM.getFileLoc(N.Where));
  return any_of(Places,
                [&](SourceLocation Where) {
                  return isInUserCode(Where, Context.getOptions(), SM);
                }) &&
         any_of(Places, [&](SourceLocation Where) {
           return isOnWantedLine(Where, Context.getGlobalOptions().LineFilter,
                                 SM);
         });
}

} // namespace clang::embedded_align
