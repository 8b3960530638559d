#include "utils/embedded-align/project/gcc/emulation/Dialect.h"
#include "utils/embedded-align/support/JsonFile.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FormatVariadic.h"

namespace clang::embedded_align::tool {

constexpr StringRef Carrier = "__EMBEDDED_ALIGN_GCC__=";

StringRef Dialect::macro(StringRef Name) const {
  auto Found = Macros.find(Name.str());
  return Found == Macros.end() ? StringRef() : StringRef(Found->second);
}

unsigned Dialect::number(StringRef Name) const {
  unsigned Value = 0;
  macro(Name).getAsInteger(10, Value);
  return Value;
}

// JSON on one line is a valid sequence of C tokens.
std::string Dialect::asFlag() const {
  json::Object Defined;
  for (const auto &[Name, Body] : Macros)
    Defined[Name] = jsonText(Body);
  json::Value Fields =
      json::Object{{"headers", json::Array(llvm::map_range(Headers, jsonText))},
                   {"macros", std::move(Defined)},
                   {"packs_all", PacksAll},
                   {"charset", jsonText(Charset)},
                   {"problem", jsonText(Problem)}};
  return llvm::formatv("-D{0}{1}", Carrier, Fields);
}

static bool fromJSON(const json::Value &Value, Dialect &Out, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  return Fields && Fields.map("headers", Out.Headers) &&
         Fields.map("macros", Out.Macros) &&
         Fields.map("packs_all", Out.PacksAll) &&
         Fields.map("charset", Out.Charset) &&
         Fields.map("problem", Out.Problem);
}

bool isDialect(StringRef Macro) { return Macro.starts_with(Carrier); }

std::optional<Dialect> Dialect::of(const PreprocessorOptions &Options) {
  for (const auto &[Macro, IsUndef] : Options.Macros) {
    if (!isDialect(Macro))
      continue;
    Dialect Read;
    if (Error Bad = json::parse<Dialect>(StringRef(Macro).split('=').second)
                        .moveInto(Read))
      Read.Problem = "its flags hold a damaged description of GCC: " +
                     toString(std::move(Bad));
    return Read;
  }
  return std::nullopt;
}

} // namespace clang::embedded_align::tool
