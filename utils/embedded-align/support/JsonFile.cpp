#include "utils/embedded-align/support/JsonFile.h"
#include "llvm/Support/FileSystem.h"

namespace clang::embedded_align::tool {

constexpr uint64_t MaxFileSize = 1 << 30;
constexpr int MaxNesting = 64;

Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef Path) {
  uint64_t Size = 0;
  if (!llvm::sys::fs::file_size(Path, Size) && Size > MaxFileSize)
    return makeError("cannot read '" + Path + "': it is larger than 1 GiB");
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return makeError("cannot read '" + Path +
                     "': " + Buffer.getError().message());
  return std::move(*Buffer);
}

/// LLVM's parser recurses once per level, and has no limit of its own.
static bool nestsTooDeeply(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size() && Depth <= MaxNesting; ++I) {
    char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\';
    else
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > MaxNesting;
}

Expected<json::Value> parseJson(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  if (Text.trim().empty())
    return makeError("it is empty");
  if (nestsTooDeeply(Text))
    return makeError("it nests more than " + Twine(MaxNesting) + " levels");
  return json::parse(Text);
}

Expected<json::Value> parseVersioned(StringRef Text) {
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return Document;
  const json::Object *Top = Document->getAsObject();
  std::optional<int64_t> Version =
      Top ? Top->getInteger("version") : std::nullopt;
  if (!Version)
    return makeError("it has no \"version\" number");
  if (*Version != FormatVersion)
    return makeError("it has version " + Twine(*Version) +
                     ", and this program reads version " +
                     Twine(FormatVersion));
  return Document;
}

Error badFile(StringRef Path, StringRef What, Error Cause) {
  return makeError("'" + Path + "' is not " + What + ": " +
                   toString(std::move(Cause)));
}

json::Value jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

void printJson(raw_ostream &OS,
               llvm::function_ref<void(json::OStream &)> Contents) {
  json::OStream Out(OS, /*IndentSize=*/2);
  Contents(Out);
  OS << '\n';
}

} // namespace clang::embedded_align::tool
