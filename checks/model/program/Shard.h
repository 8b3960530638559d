// What one file tells the rest of the program. It holds no AST, and does not
// depend on any other file's shard.

#ifndef EMBEDDED_ALIGN_CHECKS_MODEL_PROGRAM_SHARD_H
#define EMBEDDED_ALIGN_CHECKS_MODEL_PROGRAM_SHARD_H

#include "checks/model/Entity.h"
#include "checks/model/outside/Facts.h"

namespace clang::embedded_align {

/// Where an address comes from, as far as one function shows it.
struct Source {
  enum Kind : uint8_t {
    /// Whatever the entity Of holds.
    Held,
    /// The address of the variable Of.
    Object,
    /// Offset is the address.
    Constant,
    Null,
    Other,
  };

  Kind Is = Other;
  Key Of = 0;
  /// If Of is a field: the variable that has it, or the entity that points to
  /// the struct. 0 if that is not known.
  Key Holder = 0;
  /// If Of is a result: the call's position in Shard::Calls, from 1.
  unsigned Call = 0;
  int64_t Offset = 0;
  /// Logarithms: of the steps by which Offset varies, and of the alignment that
  /// the origin is declared with.
  uint8_t Stride = 0, Declared = 0;
  uint16_t Zero = 0, One = 0;
  Passage Through = Passage::Calls;
  bool IsExact = false, HasKeptSize = false, WasTested = false,
       WasVolatile = false;

  /// Whether it is up to the suppliers of Of that the address, \p Later bytes
  /// on, is a multiple of \p Wanted. A field has all the remainders of its
  /// cursor at one time or another, so only the plain one is asked of it.
  bool restsOnSuppliers(int64_t Later, llvm::Align Wanted) const {
    llvm::Align Typed(uint64_t(1) << Declared);
    return Is == Held && !WasTested &&
           (Stride >= Log2(Wanted) || HasKeptSize) &&
           isAligned(Through == Passage::Calls ? std::min(Typed, Wanted)
                                               : Wanted,
                     Offset + Later);
  }
};
inline auto fieldsOf(Source &S) {
  return std::tie(S.Is, S.Of, S.Holder, S.Call, S.Offset, S.Stride, S.Declared,
                  S.Zero, S.One, S.Through, S.IsExact, S.HasKeptSize,
                  S.WasTested, S.WasVolatile);
}

/// An address, or a number, that is given to an entity.
struct Supply {
  Key To = 0;
  /// Stands for this one expression.
  Key Site = 0;
  /// For a field, as in Source.
  Key Holder = 0;
  /// For an argument, as in Source.
  unsigned Call = 0;
  /// File, and the name of To, are positions in Shard::Words.
  unsigned Name = 0, File = 0, Line = 0, Column = 0;
  Source From;
  /// It is made a `void *`, under a test of a flag or a tag.
  bool IsDiscriminated = false;
  /// If a parameter is passed on: the arguments beside it for which it is.
  std::vector<ArgumentRange> Only = {};
};
inline auto fieldsOf(Supply &S) {
  return std::tie(S.To, S.Site, S.Holder, S.Call, S.Name, S.File, S.Line,
                  S.Column, S.From, S.IsDiscriminated, S.Only);
}

/// What tells one call from the others to its function.
struct Argument {
  Key To = 0;
  /// The entity or the variable that a pointer leads into, or the entity that
  /// an integer is a copy of.
  Key Base = 0;
  std::optional<int64_t> Value;
};
inline auto fieldsOf(Argument &A) { return std::tie(A.To, A.Base, A.Value); }

struct Definition {
  Key Of = 0;
  /// A position in Shard::Words. Each file that includes a header has its own
  /// copy of the one definition there.
  unsigned File = 0;
  /// The logarithm of a variable's alignment.
  uint8_t Alignment = 0;
  bool IsWeak = false, IsExported = false;
};
inline auto fieldsOf(Definition &D) {
  return std::tie(D.Of, D.File, D.Alignment, D.IsWeak, D.IsExported);
}

/// A function or a variable, as a linked image would have it.
struct Symbol {
  Key Of = 0;
  /// Positions in Shard::Words. File and the lines are those of a definition.
  unsigned Name = 0, File = 0, FirstLine = 0, LastLine = 0;
  /// A variable's size, or 0 if that is not known.
  uint64_t Size = 0;
  bool IsFunction = false, IsDefined = false, IsExported = false;
  /// It can run though no code names it, as a destructor does.
  bool IsImplicit = false;
  /// Start-up code, a library or the linker script may be what uses it.
  bool MayBeEntry = false;
  /// The functions and variables that its code names.
  std::vector<Key> Uses;
};
inline auto fieldsOf(Symbol &S) {
  return std::tie(S.Of, S.Name, S.File, S.FirstLine, S.LastLine, S.Size,
                  S.IsFunction, S.IsDefined, S.IsExported, S.IsImplicit,
                  S.MayBeEntry, S.Uses);
}

struct Shard {
  std::vector<std::string> Words;
  std::vector<Definition> Definitions;
  std::vector<Supply> Supplies;
  std::vector<std::vector<Argument>> Calls;
  /// Entities, each with a function or another entity's function pointers that
  /// it is given. A virtual function is given those that override it.
  std::vector<std::pair<Key, Key>> Functions;
  /// What the file's accesses need, and of which address.
  std::vector<std::pair<Source, Claim>> Claims;
  /// The entities that are given something which Supplies does not show.
  std::vector<Key> Opened;
  /// The entities and the other files' variables that the file reads.
  std::vector<Key> Read;
  /// More of them, which can be offsets but no addresses.
  std::vector<Key> Counts;
  /// The identifiers in code that has errors, which may supply anything.
  std::vector<std::string> Unseen;
  std::vector<Symbol> Symbols;
};
inline auto fieldsOf(Shard &S) {
  return std::tie(S.Words, S.Definitions, S.Supplies, S.Calls, S.Functions,
                  S.Claims, S.Opened, S.Read, S.Counts, S.Unseen, S.Symbols);
}

} // namespace clang::embedded_align

#endif
