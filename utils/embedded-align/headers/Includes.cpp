#include "utils/embedded-align/headers/Includes.h"
#include "checks/support/Bytes.h"
#include "utils/embedded-align/cache/Recorder.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace clang::embedded_align::tool {

namespace path = llvm::sys::path;

Includes::Includes(Library &Known, Preprocessor &PP, Frontend::FileSystem Disk,
                   Recorder &Inputs)
    : Known(Known), PP(PP), Disk(std::move(Disk)), Inputs(Inputs) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  ByteWriter Key;
  Key.write(uint64_t(
      std::distance(Search.quoted_dir_begin(), Search.quoted_dir_end())));
  for (const DirectoryLookup &Folder : Search.search_dir_range())
    Key.write(Folder.getName(), absolute(Folder.getName()),
              unsigned(Folder.getDirCharacteristic()));
  Folders = &Known.SearchPaths[Key.take()];
}

std::string Includes::absolute(StringRef Path) const {
  SmallString<256> Whole = Path;
  PP.getFileManager().makeAbsolutePath(Whole);
  return Whole.str().str();
}

StringRef Includes::folderOf(SourceLocation Where) const {
  const SourceManager &SM = PP.getSourceManager();
  OptionalFileEntryRef File = SM.getFileEntryRefForID(SM.getFileID(Where));
  return File ? File->getDir().getName() : ".";
}

bool Includes::isBeside(const IncludeLine &Line) const {
  return !Line.IsAngled && Line.Folder == folderOf(Line.Where) &&
         path::is_relative(Line.Name);
}

void Includes::relyOn(DiskAnswers &Answers) {
  if (std::exchange(Answers.ToldTo, Known.Parses) != Known.Parses)
    Inputs.add(Answers.All);
}

HeaderText *Includes::textOf(FileEntryRef File) {
  if (auto Found = Known.Texts.find(File.getUniqueID());
      Found != Known.Texts.end())
    return &Found->second;
  auto Reader = llvm::makeIntrusiveRefCnt<Recorder>(Disk);
  auto Buffer = Reader->getBufferForFile(File.getName());
  if (!Buffer || SrcMgr::ContentCache::getInvalidBOM((*Buffer)->getBuffer()))
    return nullptr;
  HeaderText &Text = Known.Texts[File.getUniqueID()];
  Text.Buffer = std::move(*Buffer);
  Text.Read.All = Reader->dependencies();
  // Another file may be compiled in another folder.
  Text.Read.All.Found.clear();
  Text.Once = Known.Names.add(("once " + Twine(Known.Texts.size())).str());
  Text.HasIncludeNext = Text.Buffer->getBuffer().contains("include_next");
  Known.Bytes += Text.Buffer->getBufferSize();
  return &Text;
}

SavedHeader *Includes::open(const IncludeLine &Line,
                            SrcMgr::CharacteristicKind Kind, bool IsForMacros) {
  HeaderText *Text = Line.Found ? textOf(*Line.Found) : nullptr;
  if (!Text)
    return nullptr;
  FileEntryRef File = *Line.Found;
  SourceManager &SM = PP.getSourceManager();
  File.getFileEntry().closeFile();
  if (!SM.hasFileInfo(File))
    SM.overrideFileContents(File, Text->Buffer->getMemBufferRef());
  // The main file may include itself, and may have been edited.
  else if (!SM.isFileOverridden(File))
    return nullptr;
  relyOn(Text->Read);

  llvm::ErrorOr<llvm::vfs::Status> Folder =
      Disk->status(File.getDir().getName());
  if (!Folder)
    return nullptr;
  ByteWriter Key;
  Key.write(Text->Once, Folder->getUniqueID().getDevice(),
            Folder->getUniqueID().getFile(), path::filename(File.getName()),
            unsigned(Kind), IsForMacros,
            path::is_relative(File.getName()) ? absolute(".") : "");
  // `#include_next` goes on from where the search found this header.
  if (Text->HasIncludeNext)
    Key.write(Line.Folder, isBeside(Line));
  NameId Id = Known.Names.add(Key.take());
  std::unique_ptr<SavedHeader> &Header = Known.Headers[Id];
  if (!Header)
    Header = std::make_unique<SavedHeader>(SavedHeader{Id, Kind, Text});
  return Header.get();
}

/// Clang asks the disk for each path only once in a file, so the questions of
/// one search cannot be overheard. They are asked again.
DiskAnswers &Includes::retrace(const IncludeLine &Line) {
  StringRef Own = Line.IsAngled ? "" : folderOf(Line.Where);
  StringRef Found = Line.Found ? Line.Found->getName() : "";
  auto [Answers, IsNew] = Folders->Answers.try_emplace(
      toBytes(Own, Own.empty() ? "" : absolute(Own), Line.Name, Found));
  if (!IsNew)
    return Answers->second;

  SmallVector<StringRef, 64> Tried;
  if (path::is_absolute(Line.Name)) {
    Tried.emplace_back();
  } else {
    if (!Line.IsAngled)
      Tried.push_back(Own);
    for (const DirectoryLookup &Folder :
         PP.getHeaderSearchInfo().search_dir_range())
      Tried.push_back(Folder.getName());
  }
  auto Asker = llvm::makeIntrusiveRefCnt<Recorder>(Disk);
  for (StringRef Folder : Tried) {
    SmallString<256> Path = Folder;
    path::append(Path, Line.Name);
    if (Asker->exists(Path) && Path == Found)
      break;
  }
  Answers->second.All = Asker->dependencies();
  Known.Bytes += (Answers->second.All.Folders.size() + 2) * 160;
  return Answers->second;
}

NameId Includes::save(const IncludeLine &Line, SavedHeader *Header) {
  const SourceManager &SM = PP.getSourceManager();
  NameId Search = Known.Names.add(
      toBytes(Line.In->Id, SM.getFileOffset(Line.Where), Line.Name,
              Line.IsAngled, SM.isInSystemHeader(Line.Where)));
  if (Folders->Outcomes.contains(Search))
    return Search;
  bool IsBeside = Header && isBeside(Line);
  StringRef Path = Header && !IsBeside ? Line.Found->getName() : Line.Name;
  Folders->Outcomes[Search] = {Line.Found.has_value(), Header, &retrace(Line),
                               Path.copy(Known.Arena), IsBeside};
  return Search;
}

const SearchPath::Outcome *Includes::repeat(NameId Search) {
  auto Found = Folders->Outcomes.find(Search);
  if (Found == Folders->Outcomes.end())
    return nullptr;
  relyOn(*Found->second.Asked);
  if (Found->second.Header)
    relyOn(Found->second.Header->Text->Read);
  return &Found->second;
}

} // namespace clang::embedded_align::tool
