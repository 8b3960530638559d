// Reads and prints the JSON files that users and the command exchange.

#ifndef EMBEDDED_ALIGN_UTILS_SUPPORT_JSONFILE_H
#define EMBEDDED_ALIGN_UTILS_SUPPORT_JSONFILE_H

#include "utils/embedded-align/support/Errors.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

namespace clang::embedded_align::tool {

namespace json = llvm::json;

/// The version of the JSON reports and of the baseline.
constexpr int FormatVersion = 1;

/// Reads a file of at most 1 GiB. An error names it.
Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef Path);

/// Parses \p Text, which may open with a byte order mark.
Expected<json::Value> parseJson(StringRef Text);

/// Parses an object that must state FormatVersion.
Expected<json::Value> parseVersioned(StringRef Text);

/// Says that the file \p Path is not \p What, because of \p Cause.
Error badFile(StringRef Path, StringRef What, Error Cause);

/// \p Text as a JSON string, with U+FFFD for bytes that are not UTF-8.
json::Value jsonText(StringRef Text);

/// Writes an indented document, which \p Contents makes, and a line break.
void printJson(raw_ostream &OS,
               llvm::function_ref<void(json::OStream &)> Contents);

/// Writes an array's values one at a time. A `json::Object` takes kilobytes, so
/// a long list is never held whole.
template <typename Range, typename Convert>
void printEach(json::OStream &Out, StringRef Key, const Range &Items,
               Convert ToValue) {
  Out.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      Out.value(ToValue(Item));
  });
}

} // namespace clang::embedded_align::tool

#endif
