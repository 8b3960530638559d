// Numbers for identifiers, which hold from one parse to the next.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_NAMES_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_NAMES_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include <vector>

namespace clang::embedded_align::tool {

/// 0 stands for no name.
using NameId = uint32_t;

class NameList {
public:
  NameId add(StringRef Text) {
    auto [Known, IsNew] = Ids.try_emplace(Text, Texts.size());
    if (IsNew)
      Texts.push_back(Known->first());
    return Known->second;
  }
  StringRef operator[](NameId Name) const { return Texts[Name]; }

private:
  llvm::StringMap<NameId, llvm::BumpPtrAllocator> Ids;
  std::vector<StringRef> Texts = {""};
};

/// A value for each name. A file uses few of an SDK's names, so clearing takes
/// no time. Any look-up may move the values.
template <typename T> class PerName {
public:
  T &operator[](NameId Name) {
    if (Name >= Values.size())
      Values.resize(Name + 1);
    auto &[Written, Value] = Values[Name];
    if (std::exchange(Written, Round) != Round)
      Value = T();
    return Value;
  }
  void clear() { ++Round; }

private:
  std::vector<std::pair<unsigned, T>> Values;
  unsigned Round = 0;
};

} // namespace clang::embedded_align::tool

#endif
