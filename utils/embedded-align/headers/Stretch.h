// What the preprocessor made of a header, in a form that outlives its compiler.
//
// A header is saved in stretches that end at each `#include`, since an included
// header may change any macro. A stretch lists the macros that it looked at. In
// any file where those are the same, the preprocessor would do the same again.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_STRETCH_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_STRETCH_H

#include "utils/embedded-align/headers/Chunks.h"
#include <list>
#include <optional>

namespace clang::embedded_align::tool {

/// A hash of a macro's definition, or 0 if it has none. The lowest two bits
/// tell whether it takes arguments, which is all that matters of a macro that
/// is not expanded.
using MacroText = uint64_t;
constexpr MacroText ObjectLike = 1, FunctionLike = 2, MacroForm = 3;

struct MacroNeed {
  NameId Name;
  /// All of it, or only its form.
  MacroText Text;

  bool isMetBy(MacroText Actual) const {
    return Text == (Text > MacroForm ? Actual : Actual & MacroForm);
  }
};

struct SavedLoc {
  /// A position in Stretch::Pieces, from 1. It is 0 for the header's own text.
  uint32_t Piece = 0;
  uint32_t Offset = 0;
};

/// A range of locations outside the header's own text.
struct SavedPiece {
  enum Kind : uint8_t {
    Expansion,
    Argument,
    /// The body of the macro Name, wherever a file defines it.
    MacroBody,
    /// Name is the text that `#` or `##` has made.
    Scratch,
  };
  Kind Is;
  NameId Name = 0;
  uint32_t Length = 0;
  SavedLoc Spelling = {}, Begin = {}, End = {};
};

struct SavedToken {
  SavedLoc Where;
  uint32_t Length;
  /// For a `#pragma pack`, a position in Stretch::Packs.
  NameId Name;
  tok::TokenKind Kind;
  uint16_t Flags;
};

struct SavedPack {
  unsigned Action;
  NameId Label;
  SavedToken Alignment;
};

/// A `#define`, or if Text is 0 an `#undef`.
struct SavedMacro {
  NameId Name;
  MacroText Text;
  /// The offsets of its name and of its last token.
  uint32_t Begin = 0, End = 0;
  ArrayRef<NameId> Parameters = {};
  ArrayRef<SavedToken> Body = {};
  bool IsC99Varargs = false, IsGNUVarargs = false, HasCommaPasting = false;
};

struct Stretch {
  std::vector<MacroNeed> Needs;
  /// The search of each `__has_include`, and whether it found a file.
  std::vector<std::pair<NameId, bool>> Probes;
  /// The path of the header, if `__FILE__` has asked for it.
  NameId Path = 0;

  std::vector<SavedMacro> Changes;
  std::vector<SavedToken> Tokens;
  std::vector<SavedPiece> Pieces;
  std::vector<SavedPack> Packs;
  Chunks Cut;
  /// The offset of a `#pragma GCC system_header`.
  std::optional<uint32_t> SystemFrom;

  enum Ending : uint8_t { EndOfFile, Include, PushMacro, PopMacro };
  Ending EndsWith = EndOfFile;
  /// The search for the header, or the macro.
  NameId Operand = 0;
  uint32_t IncludeOffset = 0;
  /// The ways in which the header has gone on. Their needs exclude each other.
  std::list<Stretch> Next;
};

/// Makes a token that lacks only its identifier or its text.
inline Token startToken(const SavedToken &Saved, SourceLocation Where) {
  Token Made;
  Made.startToken();
  Made.setKind(Saved.Kind);
  Made.setLocation(Where);
  Made.setLength(Saved.Length);
  Made.setFlag(Token::TokenFlags(Saved.Flags));
  return Made;
}

} // namespace clang::embedded_align::tool

#endif
