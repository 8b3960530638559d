#include "checks/model/program/UnseenCode.h"
#include "checks/model/UsedCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

namespace clang::embedded_align {

std::vector<std::string> namesInBrokenCode(Model &M) {
  Preprocessor &PP = M.preprocessor();
  const SourceManager &SM = PP.getSourceManager();
  llvm::SetVector<const IdentifierInfo *> Found;
  for (const Decl *Root : M.get<UsedCode>().roots()) {
    if (!Root->isInvalidDecl())
      continue;
    CharSourceRange Text = SM.getExpansionRange(Root->getSourceRange());
    auto [File, Offset] = SM.getDecomposedLoc(Text.getBegin());
    StringRef Buffer = SM.getBufferData(File);
    Lexer Raw(SM.getLocForStartOfFile(File), PP.getLangOpts(), Buffer.begin(),
              Buffer.begin() + Offset, Buffer.end());
    for (Token Next;
         Raw.LexFromRawLexer(Next),
         Next.isNot(tok::eof) && Next.getLocation() <= Text.getEnd();)
      if (Next.is(tok::raw_identifier))
        Found.insert(PP.getIdentifierInfo(Next.getRawIdentifier()));
  }
  std::vector<std::string> Names;
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    Names.emplace_back(Found[Next]->getName());
    if (const MacroInfo *Macro = PP.getMacroInfo(Found[Next]))
      for (const Token &Part : Macro->tokens())
        if (Part.is(tok::identifier))
          Found.insert(Part.getIdentifierInfo());
  }
  return Names;
}

} // namespace clang::embedded_align
