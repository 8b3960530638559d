#include "checks/fixes/MemcpyName.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/IdentifierResolver.h"
#include "clang/Tooling/Inclusions/HeaderIncludes.h"

namespace clang::embedded_align {

bool MemcpyName::isDeclaredBefore(SourceLocation Where) const {
  // In C, a lookup in the unit would load all of an editor's preamble. The
  // identifier itself holds what is still in scope at the end of the file.
  const SourceManager &SM = M.context().getSourceManager();
  IdentifierResolver InScope(M.preprocessor());
  for (const NamedDecl *Found :
       InScope.decls(&M.context().Idents.get("memcpy")))
    for (const Decl *D : Found->redecls())
      if (!D->isImplicit() &&
          SM.isBeforeInTranslationUnit(D->getLocation(), Where))
        return true;
  return false;
}

/// A freestanding build need not have a C library.
bool MemcpyName::hasLibrary() const {
  Preprocessor &PP = M.preprocessor();
  return any_of(PP.getHeaderSearchInfo().search_dir_range(),
                [&](const DirectoryLookup &Folder) {
                  return PP.getFileManager().getOptionalFileRef(
                      (Folder.getName() + "/string.h").str());
                });
}

const std::optional<FixItHint> &MemcpyName::includeFor(FileID File) {
  auto [Entry, IsNew] = Includes.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  const SourceManager &SM = M.context().getSourceManager();
  // Only the directives at the top are worth searching.
  StringRef Text = SM.getBufferData(File);
  Text = Text.take_front(
      Lexer::ComputePreamble(Text, M.context().getLangOpts()).Size);
  if (std::optional<tooling::Replacement> Include =
          tooling::HeaderIncludes(SM.getFilename(SM.getLocForStartOfFile(File)),
                                  Text, {})
              .insert("string.h", /*IsAngled=*/true,
                      tooling::IncludeDirective::Include))
    Entry->second = FixItHint::CreateInsertion(
        SM.getComposedLoc(File, Include->getOffset()),
        (Include->getReplacementText().trim() +
         SM.getBufferData(File).detectEOL())
            .str());
  return Entry->second;
}

StringRef MemcpyName::at(SourceLocation Where,
                         SmallVectorImpl<FixItHint> &Edits) {
  if (isDeclaredBefore(Where))
    return "memcpy";
  if (!hasLibrary())
    return "__builtin_memcpy";
  const std::optional<FixItHint> &Include =
      includeFor(M.context().getSourceManager().getFileID(Where));
  // It is included already, but too late or under an `#if`.
  if (!Include)
    return "__builtin_memcpy";
  Edits.push_back(*Include);
  return "memcpy";
}

} // namespace clang::embedded_align
