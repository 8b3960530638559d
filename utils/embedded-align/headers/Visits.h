// The headers that a file includes without Clang's reading them. Clang is told
// of one only when a token or a macro from it is needed.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_VISITS_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_VISITS_H

#include "utils/embedded-align/headers/Library.h"

namespace clang::embedded_align::tool {

class Visits {
public:
  using Id = unsigned;

  explicit Visits(SourceManager &SM) : SM(SM) {}

  /// Adds a header that Clang has entered as \p File.
  Id add(SavedHeader &Header, FileID File) {
    All.push_back({&Header, File, 0, 0});
    return All.size() - 1;
  }
  /// Adds one that \p Includer includes at \p Offset.
  Id add(const SearchPath::Outcome &Found, Id Includer, uint32_t Offset) {
    All.push_back(
        {Found.Header, {}, Includer, Offset, Found.Path, Found.IsBeside});
    return All.size() - 1;
  }
  void makeSystem(Id Visit, uint32_t From) {
    All[Visit].SystemFrom = All[Visit].SystemFrom.value_or(From);
  }
  void forgetFrom(Id First) { All.resize(First); }

  SavedHeader &headerOf(Id Visit) const { return *All[Visit].Header; }
  /// As Clang would spell it in this file.
  std::string pathOf(Id Visit) const;
  SourceLocation locate(Id Visit, uint32_t Offset) {
    if (All[Visit].Start.isInvalid())
      announce(Visit);
    return All[Visit].Start.getLocWithOffset(Offset);
  }

private:
  struct Inclusion {
    SavedHeader *Header;
    FileID File;
    Id Includer;
    uint32_t Offset;
    StringRef Path = "";
    bool IsBeside = false;
    std::optional<uint32_t> SystemFrom = {};
    SourceLocation Start = {};
  };

  void announce(Id Visit);

  SourceManager &SM;
  std::vector<Inclusion> All;
};

} // namespace clang::embedded_align::tool

#endif
