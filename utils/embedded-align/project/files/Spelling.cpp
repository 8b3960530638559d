#include "utils/embedded-align/project/files/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace clang::embedded_align::tool {

std::error_code Spellings::ambiguous() {
  // Clang quotes the message of any error but a missing file's.
  struct Category : std::error_category {
    const char *name() const noexcept override { return "spelling"; }
    std::string message(int) const override {
      return "several names fit it, which differ only in letter case; spell it "
             "as one of them";
    }
  };
  static const Category Ours;
  return {1, Ours};
}

const Spellings::Listing &Spellings::list(StringRef Folder) {
  std::lock_guard<std::mutex> Lock(Mutex);
  auto [Slot, IsNew] = Folders.try_emplace(Folder);
  if (!IsNew)
    return Slot->second;
  std::error_code Code;
  for (fs::directory_iterator Item(Folder, Code), End; !Code && Item != End;
       Item.increment(Code)) {
    StringRef Name = llvm::sys::path::filename(Item->path());
    Slot->second[Name.lower()].push_back(Name.str());
  }
  // A folder that cannot be listed may still be passed through.
  if (Code == std::errc::permission_denied)
    Slot->second[""];
  return Slot->second;
}

llvm::ErrorOr<std::string> Spellings::correct(StringRef Path) {
  SmallVector<StringRef, 16> Parts;
  llvm::SplitString(Path, Parts, "/\\");
  std::string Right;
  for (StringRef Part : Parts) {
    Right += '/';
    if (Part != "." && Part != "..") {
      const Listing &Names = list(Right);
      if (auto Found = Names.find(Part.lower()); Found == Names.end()) {
        if (!Names.contains(""))
          return std::errc::no_such_file_or_directory;
      } else if (Found->second.size() == 1) {
        Part = Found->second.front();
      } else if (!llvm::is_contained(Found->second, Part)) {
        return ambiguous();
      }
    }
    Right += Part;
  }
  return Right.empty() ? "/" : Right;
}

} // namespace clang::embedded_align::tool
