#include "utils/embedded-align/project/files/LookupCache.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"
#include <mutex>

namespace path = llvm::sys::path;
namespace vfs = llvm::vfs;

namespace clang::embedded_align::tool {

std::string LookupCache::absolute(StringRef Path) const {
  SmallString<256> Result = Path;
  if (!makeAbsolute(Result))
    path::remove_dots(Result);
  return Result.str().str();
}

const LookupCache::Lookup &LookupCache::lookUp(StringRef Path) {
  {
    std::shared_lock<std::shared_mutex> Lock(Mutex);
    if (auto Found = Known.find(Path); Found != Known.end())
      return Found->second;
  }
  Lookup Result{ProxyFileSystem::status(Path), std::string()};
  if (Result.Status.getError() == std::errc::no_such_file_or_directory)
    Result.Corrected = Disk.correct(absolute(Path));
  else if (!Result.Status)
    Result.Corrected = Result.Status.getError();
  std::lock_guard<std::shared_mutex> Lock(Mutex);
  auto [Slot, IsNew] = Known.try_emplace(Path, std::move(Result));
  if (IsNew && Slot->second.Status)
    (Slot->second.Status->isDirectory() ? Folders : Files)
        .push_back(Slot->first());
  return Slot->second;
}

/// The names in quotes or angle brackets that follow \p Word in \p File.
static std::vector<std::string> namesAfter(StringRef Word, StringRef File,
                                           vfs::FileSystem &Disk) {
  std::vector<std::string> Names;
  auto Buffer = Disk.getBufferForFile(File);
  for (StringRef Rest = Buffer ? (*Buffer)->getBuffer() : ""; !Rest.empty();) {
    Rest = Rest.split(Word).second.ltrim(" \t(");
    if (Rest.consume_front("\"") || Rest.consume_front("<"))
      Names.push_back(Rest.substr(0, Rest.find_first_of("\">\n")).str());
  }
  return Names;
}

/// A file system is not told where the folder ends and the included name
/// begins, so each end of \p Path that holds its first wrong letter is tried.
bool LookupCache::isSpeltRightElsewhere(StringRef Path, StringRef Corrected) {
  std::vector<StringRef> Searched;
  {
    std::shared_lock<std::shared_mutex> Lock(Mutex);
    Searched = Folders;
  }
  size_t Wrong = Path.size();
  if (!Corrected.empty())
    Wrong = std::mismatch(Path.begin(), Path.end(), Corrected.begin(),
                          Corrected.end())
                .first -
            Path.begin();
  for (size_t Slash = Path.rfind('/', Wrong); Slash && Slash != StringRef::npos;
       Slash = Path.rfind('/', Slash))
    for (StringRef Folder : Searched)
      if (lookUp((Folder + Path.substr(Slash)).str()).Status)
        return true;
  return false;
}

/// Code that asks whether a header exists is prepared for its absence.
bool LookupCache::isOnlyProbed(StringRef Path) {
  std::lock_guard<std::shared_mutex> Lock(Mutex);
  for (; Scanned < Files.size(); ++Scanned)
    for (const std::string &Name :
         namesAfter("__has_include", Files[Scanned], getUnderlyingFS()))
      Probed.insert(Name);
  for (; !Path.empty(); Path = Path.split('/').second)
    if (Probed.contains(Path))
      return true;
  return false;
}

void LookupCache::addNeighbours(StringRef Path, StringRef Real) {
  std::string Apparent = absolute(path::parent_path(Path));
  StringRef Folder = path::parent_path(Real);
  if (Folder.equals_insensitive(Apparent))
    return;
  for (const std::string &Name : namesAfter("include", Real, getUnderlyingFS()))
    if (auto Beside = Disk.correct((Folder + "/" + Name).str())) {
      std::lock_guard<std::shared_mutex> Lock(Mutex);
      Neighbours[absolute((StringRef(Apparent) + "/" + Name).str())] = *Beside;
    }
}

llvm::ErrorOr<std::string> LookupCache::substitute(StringRef Path,
                                                   const Lookup &Missing) {
  {
    std::shared_lock<std::shared_mutex> Lock(Mutex);
    if (!Neighbours.empty())
      if (auto Found = Neighbours.find(absolute(Path));
          Found != Neighbours.end())
        return Found->second;
  }
  if (!Missing.Corrected &&
      Missing.Corrected.getError() != Spellings::ambiguous())
    return Missing.Status.getError();
  StringRef Corrected = Missing.Corrected ? *Missing.Corrected : StringRef();
  if (auto &Found = lookUp(Corrected).Status; Found && Found->isDirectory())
    return Missing.Corrected;
  if (!Path.contains('\\') &&
      (isSpeltRightElsewhere(absolute(Path), Corrected) || isOnlyProbed(Path)))
    return Missing.Status.getError();
  return Missing.Corrected;
}

llvm::ErrorOr<vfs::Status> LookupCache::status(const Twine &Path) {
  SmallString<256> Storage;
  StringRef Name = Path.toStringRef(Storage);
  const Lookup &Found = lookUp(Name);
  if (Found.Status)
    return Found.Status;
  llvm::ErrorOr<std::string> Real = substitute(Name, Found);
  if (!Real)
    return Real.getError();
  const llvm::ErrorOr<vfs::Status> &Status = lookUp(*Real).Status;
  return Status ? vfs::Status::copyWithNewName(*Status, Name) : Status;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
LookupCache::openFileForRead(const Twine &Path) {
  SmallString<256> Storage;
  StringRef Name = Path.toStringRef(Storage);
  const Lookup &Found = lookUp(Name);
  if (Found.Status)
    return ProxyFileSystem::openFileForRead(Name);
  llvm::ErrorOr<std::string> Real = substitute(Name, Found);
  if (!Real)
    return Real.getError();
  addNeighbours(Name, *Real);
  return vfs::File::getWithPath(ProxyFileSystem::openFileForRead(*Real), Name);
}

std::error_code LookupCache::getRealPath(const Twine &Path,
                                         SmallVectorImpl<char> &Output) {
  std::string Name = Path.str();
  if (const Lookup &Found = lookUp(Name); !Found.Status)
    if (llvm::ErrorOr<std::string> Real = substitute(Name, Found))
      Name = *Real;
  return ProxyFileSystem::getRealPath(Name, Output);
}

} // namespace clang::embedded_align::tool
