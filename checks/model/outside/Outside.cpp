#include "checks/model/outside/Outside.h"
#include "checks/model/Cell.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/xxhash.h"

namespace clang::embedded_align {

StringRef Outside::pathOf(FileID File) {
  const SourceManager &SM = M.context().getSourceManager();
  auto [Known, IsNew] = Paths.try_emplace(File);
  if (OptionalFileEntryRef Entry =
          IsNew ? SM.getFileEntryRefForID(File) : OptionalFileEntryRef())
    Known->second = SM.getFileManager().getCanonicalName(*Entry);
  return Known->second;
}

Key Outside::keyOf(Entity E) {
  if (!E)
    return 0;
  auto [Known, IsNew] = Keys.try_emplace(E.Of);
  if (IsNew) {
    const ASTContext &Context = M.context();
    SmallString<128> Name;
    llvm::raw_svector_ostream Out(Name);
    if (index::generateUSRForDecl(E.Of, Name))
      E.Of->printQualifiedName(Out);
    // Two files may use one tag for different structs.
    if (const auto *Field = dyn_cast<FieldDecl>(E.Of);
        Field && !Field->getParent()->isInvalidDecl())
      Out << '@' << offsetOf(*Field) << '/'
          << Context.getASTRecordLayout(Field->getParent())
                 .getSize()
                 .getQuantity();
    else if (!E.Of->isExternallyVisible())
      Out << '@' << pathOf(Context.getSourceManager().getMainFileID());
    // A DenseMap keeps the two largest keys for itself.
    Known->second = llvm::xxh3_64bits(Name) >> 1;
  }
  return withSlot(Known->second, E.Slot);
}

SourceLocation Outside::locate(const Remark &R) {
  SourceManager &SM = M.context().getSourceManager();
  OptionalFileEntryRef Entry = SM.getFileManager().getOptionalFileRef(R.File);
  if (!Entry || !R.Line || !R.Column)
    return {};
  return SM.translateLineCol(SM.getOrCreateFileID(*Entry, SrcMgr::C_User),
                             R.Line, R.Column);
}

Remark Outside::remarkAt(SourceLocation Where, std::string Message) {
  const SourceManager &SM = M.context().getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Where));
  if (File.isInvalid())
    return {"", 0, 0, std::move(Message)};
  return {pathOf(File).str(), SM.getLineNumber(File, Offset),
          SM.getColumnNumber(File, Offset), std::move(Message)};
}

} // namespace clang::embedded_align
