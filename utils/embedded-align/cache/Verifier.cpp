#include "utils/embedded-align/cache/Verifier.h"
#include "utils/embedded-align/cache/Recorder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace fs = llvm::sys::fs;
namespace vfs = llvm::vfs;

namespace clang::embedded_align::tool {

/// A DenseSet keeps the highest values for itself.
static uint64_t hashOfName(StringRef Name) {
  SmallString<64> Lower(Name);
  for (char &C : Lower)
    C = llvm::toLower(C);
  return llvm::xxh3_64bits(Lower) >> 1;
}

static std::optional<llvm::DenseSet<uint64_t>> list(StringRef Folder) {
  llvm::DenseSet<uint64_t> Names = {hashOfName(""), hashOfName("."),
                                    hashOfName("..")};
  std::error_code Code;
  for (fs::directory_iterator Item(Folder, Code), End; !Code && Item != End;
       Item.increment(Code))
    Names.insert(hashOfName(llvm::sys::path::filename(Item->path())));
  return Code ? std::nullopt : std::optional(std::move(Names));
}

static bool hasBackslash(StringRef Path) { return Path.contains('\\'); }

/// One listing settles nearly all the names of a folder. Only if it has one in
/// some spelling is \p Files asked, which knows when another spelling counts.
bool Verifier::confirmMissing(const Dependencies &Past,
                              vfs::FileSystem &Files) {
  // A name with a backslash reaches into other folders, and so do the includes
  // of a header that was found by one.
  bool StaysInFolder =
      llvm::none_of(Past.Sought, hasBackslash) &&
      llvm::none_of(llvm::make_first_range(Past.Found), hasBackslash);
  auto Hashes = llvm::to_vector(llvm::map_range(Past.Sought, hashOfName));
  for (const SearchedFolder &Folder : Past.Folders) {
    if (Folder.Lacked.empty())
      continue;
    const Listing *Names = nullptr;
    if (SmallString<256> Real;
        StaysInFolder && !Files.getRealPath(Folder.Path, Real))
      if (const auto &Listed = Listings.get(Real, [&] { return list(Real); }))
        Names = &*Listed;
    for (size_t I = 0; I < Hashes.size(); ++I) {
      if (!Folder.lacked(I) || (Names && !Names->contains(Hashes[I])))
        continue;
      SmallString<256> Path(Folder.Path);
      llvm::sys::path::append(Path, Past.Sought[I]);
      if (!meansMissing(Files.status(Path).getError()))
        return false;
    }
  }
  return true;
}

static bool leadsTo(StringRef Path, StringRef Canonical,
                    vfs::FileSystem &Files) {
  llvm::ErrorOr<vfs::Status> Status = Files.status(Path);
  SmallString<256> Real;
  return Status && Status->isRegularFile() && !Files.getRealPath(Path, Real) &&
         Real == Canonical &&
         // Opening it tells the file system where its own includes are.
         (!hasBackslash(Path) || Files.openFileForRead(Path));
}

bool Verifier::confirm(Dependencies &Past, vfs::FileSystem &Files) {
  if (Past.Day && *Past.Day != today())
    return false;
  // In Clang's order: whether another spelling counts depends on the folders
  // and the files that have been asked about.
  for (const SearchedFolder &Folder : Past.Folders)
    if (Folder.WasFound)
      if (auto Status = Files.status(Folder.Path);
          !Status || !Status->isDirectory())
        return false;
  for (FileVersion &Old : Past.Read) {
    const std::optional<FileVersion> &Now = Versions.get(Old.Path, [&] {
      return leadsTo(Old.Path, Old.Path, Files) ? FileVersion::read(Old.Path)
                                                : std::nullopt;
    });
    if (!Now || !Now->hasSameText(Old))
      return false;
    Old.Modified = Now->Modified;
  }
  for (const auto &[Path, Canonical] : Past.Found)
    if (!leadsTo(Path, Canonical, Files))
      return false;
  return confirmMissing(Past, Files);
}

} // namespace clang::embedded_align::tool
