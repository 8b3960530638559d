#include "utils/embedded-align/headers/Visits.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

std::string Visits::pathOf(Id Visit) const {
  const Inclusion &Own = All[Visit];
  if (Own.File.isValid())
    return SM.getFileEntryRefForID(Own.File)->getName().str();
  if (!Own.IsBeside)
    return Own.Path.str();
  SmallString<256> Path(pathOf(Own.Includer));
  llvm::sys::path::remove_filename(Path);
  if (Path.empty())
    Path = ".";
  llvm::sys::path::append(Path, Own.Path);
  return Path.str().str();
}

void Visits::announce(Id Visit) {
  Inclusion &Own = All[Visit];
  if (Own.File.isInvalid()) {
    SourceLocation From = locate(Own.Includer, Own.Offset);
    llvm::MemoryBufferRef Text = Own.Header->Text->Buffer->getMemBufferRef();
    FileManager &Files = SM.getFileManager();
    // A file that has gone since it was read still has its text here.
    std::string Path = pathOf(Visit);
    OptionalFileEntryRef File = Files.getOptionalFileRef(Path);
    if (!File)
      File = Files.getVirtualFileRef(Path, Text.getBufferSize(), 0);
    if (!SM.hasFileInfo(*File))
      SM.overrideFileContents(*File, Text);
    Own.File = SM.createFileID(*File, From, Own.Header->Kind);
  }
  Own.Start = SM.getLocForStartOfFile(Own.File);
  if (!Own.SystemFrom)
    return;
  // As Preprocessor::HandlePragmaSystemHeader does.
  SourceLocation Pragma = Own.Start.getLocWithOffset(*Own.SystemFrom);
  PresumedLoc Line = SM.getPresumedLoc(Pragma);
  SM.AddLineNote(Pragma, Line.getLine() + 1,
                 SM.getLineTableFilenameID(Line.getFilename()),
                 /*IsFileEntry=*/false, /*IsFileExit=*/false, SrcMgr::C_System);
}

} // namespace clang::embedded_align::tool
