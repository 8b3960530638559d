// Preprocesses a whole file, before any of it is parsed.
//
// Clang reads the main file, and each header that has not been seen with the
// macros that now hold. For any other, and all that it includes, the saved
// stretches are applied and Clang is sent to its end.

#ifndef EMBEDDED_ALIGN_UTILS_HEADERS_READING_H
#define EMBEDDED_ALIGN_UTILS_HEADERS_READING_H

#include "utils/embedded-align/headers/Includes.h"
#include "utils/embedded-align/headers/Pragmas.h"
#include "utils/embedded-align/headers/StretchWriter.h"
#include "utils/embedded-align/headers/TokenSpan.h"
#include <deque>

namespace clang::embedded_align::tool {

class Reading {
public:
  Reading(Library &Known, Preprocessor &PP, Frontend::FileSystem Disk,
          Recorder &Inputs);

  /// Returns false if the file has to be parsed as it is read.
  bool readAll();

  Library &Known;
  Preprocessor &PP;
  Visits Visited;
  MacroTable Defined;
  /// The whole file, in order.
  std::vector<TokenSpan> Spans;
  /// The tokens that Clang has made. The last is in no span, and ends the file.
  std::vector<Token> Tokens;
  bool UsedSaved = false;

private:
  class Listener;

  /// A header that Clang has entered.
  struct OpenHeader {
    SavedHeader *Header;
    FileID File;
    Visits::Id Visit;
    bool IsForMacros;
    /// Where its next stretch belongs. Null if no more can be saved.
    std::list<Stretch> *Choices;
  };

  Stretch *choose(std::list<Stretch> &Choices, Visits::Id Visit);
  bool isGuarded(const HeaderText &File);
  bool apply(Visits::Id Visit, unsigned Depth);
  bool trySaved(const OpenHeader &Entered);

  void beginSpan();
  void endSpan(Stretch::Ending How, NameId Operand = 0,
               SourceLocation Include = {});
  void stopSaving();

  void enter(FileID File);
  void leave();
  void followPragma(const Token &Next);

  Includes Searches;
  std::vector<OpenHeader> Open;
  /// The header of the last `#include`.
  OpenHeader Entering = {};
  /// The chunks of the spans that are not saved.
  std::deque<Chunks> Unsaved;
  bool CanWait = true;

  // The open span is being saved, or has been before, or neither.
  size_t SpanStart = 0;
  std::optional<StretchWriter> Writer;
  Stretch *Repeated = nullptr;

  /// The pragma that is being read, and its first word or its operand.
  PragmaEffect Pragma = PragmaEffect::None;
  std::string PragmaWord;
};

} // namespace clang::embedded_align::tool

#endif
