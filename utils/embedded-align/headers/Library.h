// What one thread remembers of the headers that it has read, in one language.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_LIBRARY_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_LIBRARY_H

#include "utils/embedded-align/cache/Dependencies.h"
#include "utils/embedded-align/headers/Stretch.h"
#include "utils/embedded-align/project/Unit.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <mutex>

namespace clang::embedded_align::tool {

/// What the disk has said. A parse that relies on it depends on it too.
struct DiskAnswers {
  Dependencies All;
  /// The last parse that was told so.
  unsigned ToldTo = 0;
};

/// A file as it was first read.
struct HeaderText {
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  DiskAnswers Read;
  /// Its guard, if that is known, and a macro that stands for `#pragma once`.
  NameId Guard = 0, Once = 0;
  bool HasIncludeNext = false;
  /// None of its declarations is left out.
  bool IsParsedWhole = false;
};

/// A file in one folder, by any path.
struct SavedHeader {
  NameId Id;
  SrcMgr::CharacteristicKind Kind;
  HeaderText *Text;
  std::list<Stretch> Openings = {};
};

/// Where the includes of saved headers lead, with one list of folders.
struct SearchPath {
  struct Outcome {
    bool IsFound;
    /// Null for a `__has_include`.
    SavedHeader *Header;
    DiskAnswers *Asked;
    /// The header's path. If it IsBeside its includer, it is from there.
    StringRef Path;
    bool IsBeside;
  };
  llvm::DenseMap<NameId, Outcome> Outcomes;
  llvm::StringMap<DiskAnswers> Answers;
};

/// A member function that nothing can call without its name.
struct OptionalMember {
  NameId Name;
  /// Its tokens, counted from the start of the chunk, and their identifiers.
  uint32_t Begin, End;
  ArrayRef<NameId> Mentions;
};

/// A bit for each way in which a name has been declared.
using DeclarationKinds = uint16_t;

/// What a chunk turned out to be, after some other declarations.
struct Meaning {
  /// It matters only to code that has one of these names.
  ArrayRef<std::pair<NameId, DeclarationKinds>> Declares;
  /// It is emitted, or takes effect without being named.
  bool IsAlwaysParsed;
  /// In the order of their tokens.
  ArrayRef<OptionalMember> Members = {};
  /// The identifiers outside those members, if there are any members.
  ArrayRef<NameId> Mentions = {};
};

struct Library {
  NameList Names;
  /// The names that Clang knows before it reads a file.
  llvm::DenseSet<NameId> BuiltIn;
  std::map<llvm::sys::fs::UniqueID, HeaderText> Texts;
  llvm::DenseMap<NameId, std::unique_ptr<SavedHeader>> Headers;
  llvm::StringMap<SearchPath> SearchPaths;
  /// By a hash of the chunk, and of how its names have been declared.
  llvm::DenseMap<uint64_t, const Meaning *> Meanings;
  llvm::BumpPtrAllocator Arena;
  /// About what it holds outside the arena.
  size_t Bytes = 0;
  unsigned Parses = 0;
  /// How many files in a row have been parsed in the plain way.
  unsigned PlainInARow = 0;

  // These serve one parse at a time, and are here to be allocated once.
  struct MacroSlot {
    MacroText Text = 0;
    IdentifierInfo *Identifier = nullptr;
    unsigned Binding = 0;
  };
  PerName<MacroSlot> Macros;
  /// A position in the open stretch's needs, from 1.
  PerName<unsigned> Needs;
  struct NameSlot {
    unsigned LastWaiter = 0;
    DeclarationKinds Kinds = 0;
    bool IsNeeded = false;
  };
  PerName<NameSlot> Declared;
};

/// Lends each job a library that no other is using, so that a parse takes no
/// lock.
class Libraries {
public:
  /// Null if files with \p Config cannot share their headers.
  std::shared_ptr<Library> borrow(const Configuration &Config);

private:
  std::mutex Mutex;
  /// Each with its language, the last used last.
  std::list<std::pair<std::string, std::unique_ptr<Library>>> Idle;
};

} // namespace clang::embedded_align::tool

#endif
