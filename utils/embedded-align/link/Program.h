// Links the shards of a program, without parsing, into facts for each file.

#ifndef EMBEDDED_ALIGN_UTILS_LINK_PROGRAM_H
#define EMBEDDED_ALIGN_UTILS_LINK_PROGRAM_H

#include "utils/embedded-align/link/Claims.h"

namespace clang::embedded_align::tool {

/// The facts that can change one unit's findings.
class UnitFacts : public OutsideFacts {
public:
  const Fact *find(Key Of) const override {
    auto Found = All.find(Of);
    return Found == All.end() ? nullptr : &Found->second;
  }

  /// Not 0, and equal for equal facts.
  uint64_t digest() const;

  std::map<Key, Fact> All;
};

class LinkedProgram {
public:
  /// \p Paths are those of the shards' source files.
  LinkedProgram(std::vector<Shard> Shards, ArrayRef<std::string> Paths,
                Extent Seen)
      : Graph(std::move(Shards), Paths, Seen), Held(Graph),
        Claimed(Graph, Held) {}

  /// Null if no fact bears on \p Unit. What only proves an address right is of
  /// no use to one that has no findings, shown or assumed.
  std::shared_ptr<const UnitFacts> factsFor(unsigned Unit, bool HasFindings,
                                            bool ShowsFindings = true) const;

  /// What is true of all that \p Of is given. It is a key of the program's.
  Holdings holdingsOf(Key Of) const;

  const ProgramGraph &graph() const { return Graph; }
  const ProgramClaims &claims() const { return Claimed; }

private:
  ProgramGraph Graph;
  ProgramContents Held;
  ProgramClaims Claimed;
};

} // namespace clang::embedded_align::tool

#endif
