// Clang reads only UTF-8, and lets other bytes pass in comments and literals.
// That fails where a byte of a character is also ASCII: in Shift JIS, GBK and
// Big5 the second one can be a backslash, which joins the next line to a
// comment. Such bytes are masked, since a conversion would move the text.

#include "utils/embedded-align/project/gcc/emulation/Charset.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <iconv.h>

namespace clang::embedded_align::tool {
namespace {

constexpr char MaskedBackslash = '\xff';

class CharsetDecoder {
public:
  explicit CharsetDecoder(const std::string &Charset)
      : Handle(iconv_open("UTF-32LE", Charset.c_str())) {}
  CharsetDecoder(const CharsetDecoder &) = delete;
  CharsetDecoder &operator=(const CharsetDecoder &) = delete;
  ~CharsetDecoder() {
    if (isValid())
      iconv_close(Handle);
  }

  bool isValid() const { return reinterpret_cast<intptr_t>(Handle) != -1; }

  /// How many bytes the first character of \p Text has, or 0 if it is none.
  size_t firstLength(StringRef Text) {
    char Character[4], *Out = Character, *In = const_cast<char *>(Text.data());
    size_t OutLeft = sizeof(Character),
           InLeft = std::min<size_t>(Text.size(), 4);
    iconv(Handle, &In, &InLeft, &Out, &OutLeft);
    return OutLeft ? 0 : In - Text.data();
  }

private:
  iconv_t Handle;
};

class Masker : public PPCallbacks {
public:
  Masker(SourceManager &SM, const std::string &Charset)
      : SM(SM), Characters(Charset) {
    if (auto Main = SM.getFileEntryRefForID(SM.getMainFileID()))
      mask(*Main);
  }

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (File)
      mask(*File);
  }

  void mask(FileEntryRef File) {
    if (!Characters.isValid() || !Seen.insert(File).second)
      return;
    auto Buffer = SM.getMemoryBufferForFileOrNone(File);
    if (!Buffer)
      return;
    StringRef Text = Buffer->getBuffer();
    std::string Masked = Text.str();
    for (size_t I = 0; I < Text.size();) {
      size_t Length =
          llvm::isASCII(Text[I]) ? 1 : Characters.firstLength(Text.substr(I));
      for (size_t End = I++ + Length; I < End; ++I)
        if (Text[I] == '\\')
          Masked[I] = MaskedBackslash;
    }
    if (Masked != Text)
      SM.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(Masked, File.getName()));
  }

  SourceManager &SM;
  CharsetDecoder Characters;
  llvm::DenseSet<FileEntryRef> Seen;
};

} // namespace

Error checkCharset(const std::string &Charset) {
  CharsetDecoder Characters(Charset);
  if (!Characters.isValid())
    return makeError("-finput-charset names the unknown character set '" +
                     Charset + "'");
  // UTF-16 has no character of one byte, ISO 2022 shifts with an escape, and
  // in UTF-7 a plus does.
  for (StringRef Ascii : {"a", "+", "\x1b"})
    if (Characters.firstLength(Ascii) != 1)
      return makeError("Clang cannot read files in '" + Charset +
                       "', which -finput-charset names");
  return Error::success();
}

void readInCharset(Preprocessor &PP, const std::string &Charset) {
  PP.addPPCallbacks(std::make_unique<Masker>(PP.getSourceManager(), Charset));
}

uint64_t hashOfSource(StringRef Text) {
  std::string Unmasked = Text.str();
  std::replace(Unmasked.begin(), Unmasked.end(), MaskedBackslash, '\\');
  return llvm::xxh3_64bits(Unmasked);
}

} // namespace clang::embedded_align::tool
