#include "checks/svd/SvdDescription.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::embedded_align {

// A description is reduced to one letter for each word that matters:
//
//   W  write    C  clear    T  toggle    E  set    0, 1  the value
//   S  the field itself     !  not       ?  any other word
//   .  the end of a sentence or clause
//
// So "It is cleared by software by writing it to '0'." is "SCWS0.".

/// No real description is longer. Derived elements read theirs again.
constexpr size_t MaxLength = 2048;

constexpr char Skipped = ' ', OwnName = 'N', Pronoun = 'P', Noun = 'B';

static char letterOf(StringRef Word) {
  constexpr std::pair<char, StringRef> Vocabulary[] = {
      {'W', " write writes writing written programming "},
      {'C', " clear clears cleared "},
      {'T', " toggle toggles toggled "},
      {'E', " set sets "},
      {'0', " 0 zero 0b "},
      {'1', " 1 one 1b "},
      {'S', " it itself them "},
      {'!', " not cannot never "},
      {'.', " or except "},
      {Pronoun, " this these each "},
      {Noun, " bit bits flag flags field "},
      {Skipped, " a the by to into in at of with is are be can will must only "
                "logic logical value back software firmware application "}};
  std::string Spaced = " " + Word.lower() + " ";
  for (auto [Letter, Words] : Vocabulary)
    if (Words.contains(Spaced))
      return Letter;
  return '?';
}

static std::string reduce(StringRef Text, StringRef Name) {
  auto IsInWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  std::string Letters = ".";
  auto Add = [&](char Letter) {
    char &Last = Letters.back();
    // Another register may have a field of the same name: "OVR in ICR".
    if ((Last == Pronoun && Letter == Noun) ||
        (Last == OwnName && Letter == '.'))
      Last = 'S';
    if (Letter != Skipped && Letter != Noun)
      Letters += Letter;
  };
  while (!Text.empty()) {
    StringRef Word = Text.take_while(IsInWord);
    if (!Word.empty())
      Add(Word == Name ? OwnName : letterOf(Word));
    else if (Text.front() == '.' || Text.front() == ';')
      Add('.');
    Text = Text.drop_front(std::max<size_t>(Word.size(), 1));
  }
  Add('.');
  return Letters;
}

/// Whether \p Letters say that a write of \p Value does \p Verb to the field.
static bool says(StringRef Letters, char Value, char Verb) {
  for (std::string Phrase : {"XWVS", "XWSV", "XWV.", "XSWVS", "XSWSV", "XSWV.",
                             "WVXS", "WVSXS", "WSVXS", "WVX."}) {
    Phrase[Phrase.find('V')] = Value;
    Phrase[Phrase.find('X')] = Verb;
    if (size_t At = Letters.find(Phrase);
        At != StringRef::npos && Letters[At - 1] != '!')
      return true;
  }
  return false;
}

std::optional<WriteEffect> effectInProse(StringRef Description,
                                         StringRef Name) {
  Description = Description.take_front(MaxLength);
  if (!Description.contains("lear") && !Description.contains("oggle"))
    return std::nullopt;
  std::string Letters = reduce(Description, Name);
  // A bit that a one sets and a zero clears is memory.
  bool IsSetting = says(Letters, '1', 'E') ||
                   Description.contains_insensitive("set by software");
  SmallVector<WriteEffect, 2> Found;
  if (says(Letters, '1', 'C'))
    Found.push_back(OneClears);
  if (says(Letters, '0', 'C') && !IsSetting)
    Found.push_back(ZeroClears);
  if (says(Letters, '1', 'T'))
    Found.push_back(OneToggles);
  if (says(Letters, '0', 'T'))
    Found.push_back(ZeroToggles);
  return Found.size() == 1 ? std::optional(Found.front()) : std::nullopt;
}

} // namespace clang::embedded_align
