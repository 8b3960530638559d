// Leaves out of a parse the declarations of headers that the file cannot use.
//
// A declaration matters if it is emitted, or if code that matters has a name
// that it declares. What a chunk declares is learnt by parsing it once. That
// holds wherever the names that it has are declared in the same ways.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_PRUNER_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_PRUNER_H

#include "utils/embedded-align/headers/Reading.h"

namespace clang::embedded_align::tool {

class Pruner {
public:
  /// \p KeepsMembers leaves no class with only some of its functions.
  Pruner(Reading &File, bool KeepsMembers);

  /// The tokens to parse, which live as long as this object.
  ArrayRef<Token> tokens() const { return Kept; }

  /// Learns from \p AST, which those tokens have given without an error.
  void learn(const ASTContext &AST);

private:
  /// A chunk of the file, or a span that is not cut.
  struct Part {
    /// As in Chunk.
    uint64_t Hash;
    ArrayRef<NameId> Mentions;
    /// Its span, and its tokens there. Once it is kept, those in `Kept`.
    unsigned In, Begin, End;
    /// Null if it has not been parsed after the same declarations.
    const Meaning *Is = nullptr;
    bool IsKept = false, IsWhole = false;
  };

  /// What is to be kept once some name is needed: a part, or a member.
  struct Waiter {
    Part *Declarer;
    const OptionalMember *Member;
    /// The one before it that waits for that name, or 0.
    unsigned Previous;
  };

  void addUncut(unsigned In, Cutter &State);
  uint64_t keyOf(const Part &P);
  void declare(const Part &P);
  void await(NameId Name, Part *Declarer, const OptionalMember *Member);
  void need(NameId Name);
  void keep(Part &P);
  void choose(bool KeepsMembers);
  void makeTokens();

  Reading &File;
  Library &Known;
  std::vector<Part> Parts;
  std::deque<std::vector<NameId>> UncutMentions;
  std::vector<Waiter> Waiters = {{}};
  /// The identifiers of code that is kept, which are yet to be marked.
  std::vector<ArrayRef<NameId>> Unmarked;
  std::vector<Token> Kept;
};

} // namespace clang::embedded_align::tool

#endif
