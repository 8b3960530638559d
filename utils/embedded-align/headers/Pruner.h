// Leaves out of a parse the declarations of headers that the file cannot use.
//
// A declaration matters if it is emitted, or if code that matters has a name
// that it declares. What a chunk declares is learnt by parsing it once. That
// holds wherever the same chunks have declared the names that it has.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_PRUNER_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_PRUNER_H

#include "utils/embedded-align/headers/Reading.h"

namespace clang::embedded_align::tool {

class Pruner {
public:
  explicit Pruner(Reading &File);

  /// The tokens to parse, which live as long as this object.
  ArrayRef<Token> tokens() const { return Kept; }

  /// Learns from \p AST, which those tokens have given without an error.
  void learn(ASTContext &AST);

private:
  /// A chunk of the file, or a span that is not cut.
  struct Part {
    /// As in Chunk.
    uint64_t Hash;
    ArrayRef<NameId> Mentions;
    /// Its span, and its tokens there. Once it is kept, those in `Kept`.
    unsigned In, Begin, End;
    /// Nothing if it has not been parsed after the same declarations.
    std::optional<Meaning> Is = {};
    bool IsKept = false;
  };

  void addUncut(unsigned In, Cutter &State);
  uint64_t keyOf(const Part &P);
  void declare(const Part &P);
  void need(NameId Name);
  void choose();
  void makeTokens();

  Reading &File;
  Library &Known;
  std::vector<Part> Parts;
  std::deque<std::vector<NameId>> UncutMentions;
  /// Each is a part, and the name's entry before it. The first is none.
  std::vector<std::pair<unsigned, unsigned>> Declarers = {{0, 0}};
  /// The parts that are kept, but whose names are yet to be marked.
  std::vector<unsigned> Waiting;
  std::vector<Token> Kept;
};

} // namespace clang::embedded_align::tool

#endif
